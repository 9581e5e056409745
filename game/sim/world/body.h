/* The body's state machine: ready, asleep, winding up, stunned, dead. */
#ifndef GAME_SIM_WORLD_BODY_H
#define GAME_SIM_WORLD_BODY_H

#include "game/sim/world/actor.h"

/* One turn of the body's own life: a stun wears off, a sleep ends, a wound closes. */
void body_pass_turn(World *world, Actor *actor);

/* A stimulus: it wakes a sleeper, and makes a far creature think for a while. */
void rouse(World *world, Actor *actor);
/* It loses that many turns, and any wind-up. */
void stun(World *world, Actor *victim, int turns);
/* The same, but it loses exactly that many, whether or not it has had this turn's go. A longer stun
 * replaces a shorter. */
void stun_for_activations(World *world, Actor *victim, int turns);
void heal(World *world, Actor *patient, int amount);

#endif
