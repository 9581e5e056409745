/* Generated worlds: the dungeon and the horde. */
#ifndef GAME_MAPGEN_MAPGEN_H
#define GAME_MAPGEN_MAPGEN_H

#include "ai/base/random.h"
#include "game/content/dungeon_file.h"
#include "game/content/store.h"
#include "game/sim/world/world.h"

#include <bestiary/diagnostics.h>

/* Makes a world from a dungeon's file and a seed. */
World *dungeon_start(const Dungeon *dungeon, const Cast *cast, uint64_t seed);

/* --- The horde: a cave full of every kind of creature, with all factions at war. The benchmark
 * uses this same world. */

enum {
    MAX_HORDE = 150000, // the most creatures that the largest cave can hold
};

/* Loads every creature, and makes all factions enemies. Returns false after reporting an error. */
bool horde_load(ContentStore *content, BtDiagnostics *diagnostics);
/* Creates a cave with about 18 floor cells per creature. The player is a ghost, whom nothing
 * perceives or harms. */
World *horde_start(const Cast *cast, uint64_t seed, int creatures);
/* Spawns creatures at random until that many are alive. */
void horde_top_up(World *world, int creatures, BtRandom *random);

#endif
