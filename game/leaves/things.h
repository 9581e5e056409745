/* What trees can ask about creatures and items. It is unset unless the thing is the creature
 * itself, or is perceived now. */
#ifndef GAME_LEAVES_THINGS_H
#define GAME_LEAVES_THINGS_H

#include "game/sim/world/world.h"

#include <bestiary/registry.h>

/* NULL unless it is an actor that can be asked about. */
Actor *known_actor(const Self *self, BtValue thing);

/* The groups, and the functions. */
void add_things(BtRegistry *registry);
/* For BtHooks: `a.key`. */
BtValue shown_key(void *host, BtValue thing, const char *key);

#endif
