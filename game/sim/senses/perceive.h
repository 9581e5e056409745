/* Fills in what an actor perceives at the start of its activation. */
#ifndef GAME_SIM_SENSES_PERCEIVE_H
#define GAME_SIM_SENSES_PERCEIVE_H

#include "game/sim/world/actor.h"
#include "game/sim/world/world.h"

void perceive(World *world, Actor *actor);
/* Writes a percept. How long it lasts is declared in percept.c. */
void believe(const World *world, Actor *actor, Percept percept, BtValue value, Source source);
/* Lets two actors perceive each other by touch. */
void touch(const World *world, Actor *a, Actor *b);
/* Writes one of an actor's own keys, or a percept that it can remember. False for any other. */
bool actor_set_key(World *world, Actor *actor, const char *key, BtValue value);

/* Like actor_set_key, for a belief that also has an expiry and a source. */
bool actor_give_key(World *world, Actor *actor, const char *key, BtBelief gift);

/* --- awareness.c */
/* Raises or drains awareness for one turn. `seen` is the nearest enemy in sight, or NULL. */
void update_awareness(const World *world, Actor *actor, const Actor *seen);
/* Raises awareness to at least that level's threshold. */
void alarm_actor(const World *world, Actor *actor, Alertness level);

/* Whether it is alert enough to notice the enemies that it sees, rather than just glimpse them. */
bool notices_enemies(const World *world, const Actor *actor);

/* --- groups.c */
/* The group's members in reading order, without the actor itself. The list is valid until that
 * group is next requested. */
const Values *perceived_group(const World *world, const Actor *actor, Group group);

/* --- scent.c */
void leave_scent(World *world, const Actor *player);
/* The turn on which the player last left scent on this cell, or 0. */
int32_t scent_at(const World *world, Cell cell);
/* Finds the next cell of the player's trail, if the trail is under or beside `sniffer`. */
bool follow_scent(const World *world, const Actor *sniffer, Cell *next);

/* --- tracking.c */
/* Brings the entities on the actor's blackboard up to date with what it perceives. */
void review_entities(World *world, Actor *actor);

/* --- witness.c */
/* Makes everyone who sees the theft remember it. */
void witness_theft(World *world, const Actor *thief);
/* Immediately tells each witness of a death, before the victim's slot can be reused. */
void witness_death(World *world, const Actor *victim);

#endif
