/* Spawning and removing actors. */
#ifndef GAME_SIM_WORLD_SPAWN_H
#define GAME_SIM_WORLD_SPAWN_H

#include "game/sim/world/actor.h"

/* Reserves enough slots that no single action or ability can move an actor or a mind in memory. */
void world_reserve(World *world);
/* Whether the next spawn will find a slot without reallocating. */
bool world_has_room_in_place(const World *world);
/* The lowest free slot, which the next spawn will take. */
int world_next_slot(const World *world);
/* Spawns a creature on a free cell of the current level, in the lowest free slot. A `pack` of 0
 * means its faction's pack. Returns NULL if the world is full. */
Actor *world_spawn(World *world, int species, Cell cell, BtSymbol pack);
/* Removes an actor at once, without events or triggers. */
void world_remove(World *world, Actor *actor);

#endif
