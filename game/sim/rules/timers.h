/* What lasts only for a while: changed terrain, statuses, and things that were spawned. */
#ifndef GAME_SIM_RULES_TIMERS_H
#define GAME_SIM_RULES_TIMERS_H

#include "game/sim/world/actor.h"

/* Until the start of the turn `until`, or FOREVER. Stairs stay, and nobody is walled in. Returns
 * whether the cell is other than it was. */
bool change_terrain(World *world, Cell cell, Terrain terrain, int32_t until);
/* At the start of a turn. */
void revert_timed_terrain(World *world);

void end_status(World *world, Actor *actor, const Status *status);
/* It leaves the world without dying. */
void vanish(World *world, Actor *actor);
/* At the end of a turn: ends the statuses, and takes away the spawns, whose last it was. */
void expire(World *world);

#endif
