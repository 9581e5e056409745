/* Turns a map into a world. */
#ifndef GAME_CONTENT_POPULATE_H
#define GAME_CONTENT_POPULATE_H

#include "game/content/map.h"

/* A new world, ready for its first turn. */
World *map_start(const Map *map, const Cast *cast, uint64_t seed);
/* Writes a glyph's terrain and pile. The world need not be indexed. */
void legend_lay(const Legend *meaning, Level *level, Cell cell);
/* Spawns a glyph's creature. Places in its blackboard are offset by `origin`. */
Actor *legend_spawn(const Legend *meaning, World *world, Cell cell, Cell origin);

#endif
