/* The generated dungeon. Who lives at which depth, and its set pieces, are data. */
#ifndef GAME_MAPGEN_DUNGEON_H
#define GAME_MAPGEN_DUNGEON_H

#include "game/content/map.h"

enum {
    DUNGEON_LEVELS = 6,
};

typedef struct {
    BT_LIST(Map *) pieces;
} Dungeon;

/* Loads every creature and set piece that has a `depth`. Gives NULL after reporting. */
Dungeon *dungeon_load(ContentStore *content, BtDiagnostics *diagnostics);
void dungeon_destroy(Dungeon *dungeon);
World *dungeon_start(const Dungeon *dungeon, const Cast *cast, uint64_t seed);

#endif
