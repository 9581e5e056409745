/* The functions that ask about creatures and items. Each returns an unset value unless its argument
 * is the creature itself or is perceived now. */
#ifndef GAME_LEAVES_THINGS_H
#define GAME_LEAVES_THINGS_H

#include "game/sim/world/world.h"

#include <bestiary/registry.h>

/* The actor that the value refers to, or NULL if the creature may not ask about it. */
Actor *known_actor(const Self *self, BtValue thing);

/* Registers the groups and the functions. */
void add_things(BtRegistry *registry);
/* For BtHooks: `a.key`. */
BtValue shown_key(void *host, BtValue thing, const char *key);

#endif
