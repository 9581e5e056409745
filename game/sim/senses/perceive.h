/* Fills in what an actor perceives, just before its tree is ticked. */
#ifndef GAME_SIM_SENSES_PERCEIVE_H
#define GAME_SIM_SENSES_PERCEIVE_H

#include "game/sim/world/actor.h"
#include "game/sim/world/world.h"

void perceive(World *world, Actor *actor);
/* Writes a percept. Its place in the Percept enum (percept.h) decides how long it lasts. */
void believe(const World *world, Actor *actor, Percept percept, BtValue value, Source source);
/* Lets two actors perceive each other by touch. */
void touch(const World *world, Actor *a, Actor *b);
/* Writes a key that the actor's tree declares, or a percept that the actor remembers between turns.
 * Returns false for any other key. */
bool actor_set_key(World *world, Actor *actor, const char *key, BtValue value);

/* Like actor_set_key, but also stores the belief's expiry and its giver (`from`). */
bool actor_give_key(World *world, Actor *actor, const char *key, BtBelief gift);

/* Like actor_give_key, for an entry in the actor's table of that name. */
bool actor_give_entry(World *world, const Actor *actor, const char *name, BtValue index,
                      BtBelief gift);

/* --- awareness.c */
/* Raises or drains awareness for one turn. `seen` is the nearest enemy in sight, or NULL. */
void update_awareness(const World *world, Actor *actor, const Actor *seen);
/* Raises the actor's awareness to at least the threshold of `level`. */
void alarm_actor(const World *world, Actor *actor, Alertness level);

/* Whether the actor is alert enough to notice the enemies that it sees, not just glimpse them. */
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

typedef enum {
    WITNESSES_ALL,
    WITNESSES_WITH_TRIGGER, // those without a `witness` trigger may be skipped
} Witnesses;

/* Calls `note` for each other actor who perceives `subject`. */
typedef void WitnessNote(World *world, Actor *witness, const void *context);
void show_to_witnesses(World *world, const Actor *subject, Witnesses who, WitnessNote *note,
                       const void *context);
/* Tells each witness about a death at once, before the victim's slot can be reused. */
void witness_death(World *world, const Actor *victim);

#endif
