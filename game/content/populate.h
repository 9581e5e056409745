/* Turns a map into a world. */
#ifndef GAME_CONTENT_POPULATE_H
#define GAME_CONTENT_POPULATE_H

#include "game/content/map.h"

/* A new world, ready for its first turn. */
World *map_start(const Map *map, const Cast *cast, uint64_t seed);
/* Writes the ground that a glyph stands for. The world need not be indexed. */
void legend_lay(const Legend *meaning, Level *level, Cell cell);
/* Spawns the creature that a glyph stands for. Its presets' places are moved by `origin`. */
Actor *legend_spawn(const Legend *meaning, World *world, Cell cell, Cell origin);

#endif
