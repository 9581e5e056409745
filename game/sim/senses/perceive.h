/* Fills in what an actor perceives at the start of its activation. */
#ifndef GAME_SIM_SENSES_PERCEIVE_H
#define GAME_SIM_SENSES_PERCEIVE_H

#include "game/sim/world/actor.h"
#include "game/sim/world/world.h"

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

/* --- awareness.c */
/* One turn's rise or drain. `seen` is the nearest enemy in sight, or NULL. */
void update_awareness(const World *world, Actor *actor, const Actor *seen);
/* Raises awareness to at least that level's threshold. */
void alarm_actor(const World *world, Actor *actor, Alertness level);

/* Whether an enemy that it perceives is more to it than a glimpse. */
bool notices_enemies(const World *world, const Actor *actor);

/* --- groups.c */
/* In reading order, and never the actor itself. The list lasts until that group is next asked for.
 */
const Values *perceived_group(const World *world, const Actor *actor, Group group);

/* --- scent.c */
void leave_scent(World *world, const Actor *player);
/* The turn on which the player last left scent on this cell, or 0. */
int32_t scent_at(const World *world, Cell cell);
/* Where the trail under or beside `sniffer` leads. */
bool follow_scent(const World *world, const Actor *sniffer, Cell *next);

/* --- tracking.c */
/* Brings the entities on the actor's blackboard up to date with what it perceives. */
void review_entities(World *world, Actor *actor);

/* --- witness.c */
/* Whoever sees `thief` at it remembers so. */
void witness_theft(World *world, const Actor *thief);
/* Whoever perceives a death knows of it at once, before the slot can be reused. */
void witness_death(World *world, const Actor *victim);

#endif
