/* Makes a world from a dungeon's file and a seed. */
#ifndef GAME_MAPGEN_DUNGEON_H
#define GAME_MAPGEN_DUNGEON_H

#include "game/content/dungeon_file.h"

World *dungeon_start(const Dungeon *dungeon, const Cast *cast, uint64_t seed);

#endif
