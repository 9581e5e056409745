/* The body's state machine: ready, asleep, winding up, stunned, dead. */
#ifndef GAME_SIM_WORLD_BODY_H
#define GAME_SIM_WORLD_BODY_H

#include "game/sim/world/actor.h"

/* One turn of upkeep: stuns wear off, sleepers wake and health regenerates. */
void body_pass_turn(World *world, Actor *actor);

/* A stimulus: it wakes a sleeper, and makes a far creature think for a while. */
void rouse(World *world, Actor *actor);
/* The turn on which an actor acts again, if it loses its next `turns` turns. That depends on
 * whether it has already acted in this one. */
int32_t turn_of_recovery(const World *world, const Actor *actor, int turns);
/* Makes the victim lose its next `turns` turns, and cancels any wind-up. A longer stun replaces a
 * shorter one. */
void stun(World *world, Actor *victim, int turns);

#endif
