/* Fills in what an actor perceives at the start of its go. */
#ifndef GAME_SIM_SENSES_PERCEIVE_H
#define GAME_SIM_SENSES_PERCEIVE_H

#include "game/sim/world/actor.h"

/* Writes what the actor perceives now. */
void perceive(World *world, Actor *actor);
/* Writes a percept, which lasts as its row in percept.c says. */
void believe(const World *world, Actor *actor, Percept percept, BtValue value, Source source);
/* Makes two actors feel each other. */
void touch(const World *world, Actor *a, Actor *b);
/* Writes one of an actor's own keys, or a percept that it can remember. False for any other. */
bool actor_set_key(World *world, Actor *actor, const char *key, BtValue value);

/* The same, for a belief that has a value, and may say when it expires and from whom it comes. */
bool actor_give_key(World *world, Actor *actor, const char *key, BtBelief gift);

#endif
