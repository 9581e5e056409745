/* The rules of steps and doors. */
#ifndef GAME_SIM_RULES_MOVE_RULES_H
#define GAME_SIM_RULES_MOVE_RULES_H

#include "game/sim/rules/actions.h"

extern const ActionRules rules_move, rules_swap, rules_bump, rules_look, rules_open_door,
    rules_close_door, rules_bash_door;

#endif
