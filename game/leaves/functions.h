/* The game's functions for expressions. Like the leaves, they go by belief. */
#ifndef GAME_LEAVES_FUNCTIONS_H
#define GAME_LEAVES_FUNCTIONS_H

#include <bestiary/registry.h>

void add_functions(BtRegistry *registry);

#endif
