/* What lasts only for a while: changed terrain, statuses, and things that were spawned. */
#ifndef GAME_SIM_RULES_TIMERS_H
#define GAME_SIM_RULES_TIMERS_H

#include "game/sim/world/actor.h"

/* Changes a cell until the start of turn `until`, or FOREVER. It never replaces stairs or walls
 * anyone in. Returns whether the cell changed. */
bool change_terrain(World *world, Cell cell, Terrain terrain, int32_t until);
/* Call it at the start of a turn. */
void revert_timed_terrain(World *world);

void end_status(World *world, Actor *actor, const Status *status);
/* Removes an actor from the world without killing it. */
void vanish(World *world, Actor *actor);
/* Call it at the end of a turn, to remove the statuses and timed spawns whose time is up. */
void expire(World *world);

#endif
