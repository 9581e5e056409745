#include "game/leaves/leaves.h"

static const BtNodeType *const leaves[] = {
    &leaf_move_to,     &leaf_follow,    &leaf_flee,       &leaf_keep_distance, &leaf_wander,
    &leaf_patrol,      &leaf_open_door, &leaf_close_door, &leaf_bash_door,     &leaf_enter,
    &leaf_attack,      &leaf_shoot,     &leaf_heal,       &leaf_summon,        &leaf_eat,
    &leaf_drink,       &leaf_pick_up,   &leaf_drop,       &leaf_throw,         &leaf_steal,
    &leaf_wait,        &leaf_sleep,     &leaf_face,       &leaf_look_around,   &leaf_say,
    &leaf_shout,       &leaf_find_door, &leaf_find_flank, &leaf_find_spot,     &leaf_recall,
    &leaf_take_stairs,
};

BtRegistry *game_registry_create(void)
{
    BtRegistry *registry = bt_registry_create();
    for (int i = 0; i < BT_COUNT(leaves); i++)
        bt_registry_add_node(registry, leaves[i]);
    add_percepts(registry);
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
