/* The consequence that brings creatures, objects and items into the world. */
#ifndef GAME_SIM_RULES_SPAWNING_H
#define GAME_SIM_RULES_SPAWNING_H

#include "game/sim/rules/effects.h"
#include "game/sim/world/chain.h"

enum {
    FREE_CELL_SEARCH = 8, // in steps
};

void do_spawn(Landing *landing);
/* Whether all that the ability does is spawn bodies, and none would find a cell. */
bool only_spawns_with_no_room(const World *world, const Use *use);

#endif
