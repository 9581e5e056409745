#include "game/leaves/leaves.h"

#include "game/sim/rules/actions.h"

BtRegistry *game_registry_create(void)
{
    BtRegistry *registry = bt_registry_create();
    static const BtNodeType *const *const lists[] = {walking_leaves, door_leaves,   combat_leaves,
                                                     item_leaves,    idling_leaves, place_leaves,
                                                     questing_leaves};
    for (int i = 0; i < BT_COUNT(lists); i++) {
        for (const BtNodeType *const *leaf = lists[i]; *leaf; leaf++)
            bt_registry_add_node(registry, *leaf);
    }
    add_keys(registry);
    add_functions(registry);
    return registry;
}

bool read_target(const BtTick *tick, BtKey key, BtValue *target)
{
    *target = bt_read(tick, key);
    return bt_value_has_place(*target);
}

BtStatus fail_for_target(const BtTick *tick)
{
    return bt_fail(tick, "{target?}");
}

BtStatus attempt(BtTick *tick, Action action, BtStatus result)
{
    Self *self = self_of(tick);
    const char *problem = action_check(self->world, self->actor, action);
    if (problem)
        return bt_fail(tick, problem);
    bt_spend_turn(tick);
    self->deed = action;
    action_apply(self->world, self->actor, action);
    return result;
}
