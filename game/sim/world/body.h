/* An actor's condition: its body's state machine (ready, asleep, winding up, stunned, dead), and
 * its statuses. */
#ifndef GAME_SIM_WORLD_BODY_H
#define GAME_SIM_WORLD_BODY_H

#include "game/sim/world/actor.h"
#include "game/sim/world/species.h"

/* One turn of upkeep: stuns wear off, sleepers wake and health regenerates. */
void body_pass_turn(World *world, Actor *actor);

/* Wakes a sleeper, and makes a distant creature think for a while. */
void rouse(World *world, Actor *actor);
/* The turn on which an actor acts again, if it loses its next `turns` turns. The answer depends on
 * whether the actor has already acted in the current turn. */
int32_t turn_of_recovery(const World *world, const Actor *actor, int turns);
/* Makes the victim lose its next `turns` turns, and cancels any wind-up. A longer stun replaces a
 * shorter one. */
void stun(World *world, Actor *victim, int turns);

/* --- Statuses. A status overrides some of its bearer's stats, and stats_of returns the result, so
 * no rule needs to know about statuses. */

enum {
    FOREVER = 0,                 // as a status's `until`: it never ends
    WHILE_HELD = 2 * BT_LARGEST, // as a status's `until`: it lasts while its item is carried
};

/* Returns NULL if the actor does not have that status. */
Status *actor_status(Actor *actor, int species);
/* Gives the actor the status until the end of turn `until`. If the actor already has the status,
 * the later end is kept. Returns false if the actor has too many statuses. */
bool status_gain(World *world, Actor *actor, int species, int32_t until);
void status_lose(World *world, Actor *actor, const Status *status);
/* Recomputes the actor's stats from its statuses. The actor must be off the map. */
void refresh_effective_stats(World *world, const Actor *actor);
/* Changes the actor's permanent statuses from those named in `old` to those named in `fresh`. */
void set_lasting_statuses(World *world, Actor *actor, Words old, Words fresh);

/* Whether the word is one of the actor's tags, or the name or a tag of one of its statuses. With
 * `is_fooled`, a disguised actor has the tags of its disguise instead of its own. */
bool actor_has_word(const World *world, const Actor *actor, const char *word, bool is_fooled);

#endif
