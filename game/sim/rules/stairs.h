/* The rules of stairs, and of winning. */
#ifndef GAME_SIM_RULES_STAIRS_H
#define GAME_SIM_RULES_STAIRS_H

#include "game/sim/rules/actions.h"

extern const ActionRules rules_stairs;
/* Changes level, once the go in which the player took the stairs is over. */
void finish_climb(World *world);

#endif
