/* The rules of items: carrying, dropping, throwing, eating and stealing. */
#ifndef GAME_SIM_RULES_ITEM_RULES_H
#define GAME_SIM_RULES_ITEM_RULES_H

#include "game/sim/rules/actions.h"

enum {
    THROWING_RANGE = 12,
};
extern const ActionRules rules_pick_up, rules_drop, rules_throw, rules_eat, rules_drink,
    rules_steal, rules_use;

/* Eating, drinking or using, as befits the item. */
Action action_to_use(const World *world, const Actor *user, Item item);

#endif
