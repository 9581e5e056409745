/* The keys that the game gives every tree: the percepts, some plain facts, and the pack's. */
#ifndef GAME_LEAVES_KEYS_H
#define GAME_LEAVES_KEYS_H

#include <bestiary/registry.h>

void add_keys(BtRegistry *registry);

#endif
