/* Statuses, and the form that they give their bearer: its species with their fields laid over it.
 * species_of gives that form, so no rule need know of statuses. */
#ifndef GAME_SIM_WORLD_STATUS_H
#define GAME_SIM_WORLD_STATUS_H

#include "game/sim/world/actor.h"

enum {
    FOREVER = 0,                 // as a status's end
    WHILE_HELD = 2 * BT_LARGEST, // likewise: it came with an item, and goes with that
};

/* NULL if it has none of that species. */
Status *actor_status(Actor *actor, int species);
/* It lasts through the turn `until`, or keeps a later end that it had. Returns false if the bearer
 * has too many others. */
bool status_gain(World *world, Actor *actor, int species, int32_t until);
void status_lose(World *world, Actor *actor, const Status *status);
/* Works out its form afresh. It must be off the map. */
void refresh_effective_stats(World *world, const Actor *actor);
/* Among its tags, and the names and tags of its statuses. */
bool actor_has_word(const World *world, const Actor *actor, const char *word);

#endif
