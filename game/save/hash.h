/* The archive that keeps only a hash. */
#ifndef GAME_SAVE_HASH_H
#define GAME_SAVE_HASH_H

#include "game/sim/world/actor.h"

/* Covers everything that decides the future. */
uint64_t world_hash(const World *world);

#endif
