/* The rules of giving orders to pets. */
#ifndef GAME_SIM_RULES_ORDERS_H
#define GAME_SIM_RULES_ORDERS_H

#include "game/sim/rules/actions.h"

extern const ActionRules rules_order;

#endif
