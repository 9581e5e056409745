/* Slots: how actors come into the world and leave it. */
#ifndef GAME_SIM_WORLD_SPAWN_H
#define GAME_SIM_WORLD_SPAWN_H

#include "game/sim/world/actor.h"

/* Makes sure that the spawns of any one action or ability move no actor or mind in memory. */
void world_reserve(World *world);
/* Whether the next spawn will find a slot, and move nothing. */
bool world_has_room_in_place(const World *world);
/* The lowest free slot, which the next spawn will take. */
int world_next_slot(const World *world);
/* A new creature on a free cell of the current level, in the lowest free slot, whose mind it resets
 * and reuses. A `pack` of 0 means its faction's. NULL if the world is full. */
Actor *world_spawn(World *world, int species, Cell cell, BtSymbol pack);
/* Takes an actor out of the world, with no more ado. */
void world_remove(World *world, Actor *actor);

#endif
