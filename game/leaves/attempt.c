#include "game/leaves/attempt.h"
#include "game/sim/world/world.h"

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
