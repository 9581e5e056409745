/* The keys that the game gives every tree: the percepts, some plain facts, and the pack's. */
#ifndef GAME_LEAVES_KEYS_H
#define GAME_LEAVES_KEYS_H

#include "game/sim/world/actor.h"

#include <bestiary/registry.h>

void add_keys(BtRegistry *registry);

/* One of the keys that are read straight from the body, for a player who has no tree; or unset. */
BtValue body_key(const World *world, const Actor *actor, const char *name);

#endif
