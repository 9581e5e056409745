#include "game/leaves/attempt.h"

#include "game/sim/senses/sight.h"
#include "game/sim/world/entities.h"

bool read_target(const BtTick *tick, BtKey key, BtValue *target)
{
    *target = bt_read(tick, key);
    return bt_value_has_place(*target);
}

BtStatus fail_for_target(const BtTick *tick)
{
    return bt_fail(tick, "{target?}");
}

BtStatus fail_for_actor(const BtTick *tick, const char *reason, const Actor *actor)
{
    bt_remark_about(tick, reason, 0, actor_value(self_of(tick)->world, actor));
    return BT_FAILURE;
}

BtStatus fail_for_refusal(const BtTick *tick, Action action, const char *problem)
{
    if (!tick->agent.trace)
        return BT_FAILURE;
    const Self *self = self_of(tick);
    char *reason = explain_refusal(self->world, self->actor, action, problem);
    bt_fail(tick, reason);
    free(reason);
    return BT_FAILURE;
}

BtStatus attempt(BtTick *tick, Action action, BtStatus result)
{
    Self *self = self_of(tick);
    const char *problem = action_check(self->world, self->actor, action);
    if (problem)
        return fail_for_refusal(tick, action, problem);
    bt_spend_turn(tick);
    self->action = action_apply(self->world, self->actor, action);
    return result;
}

void take_aim(const Self *self, BtValue target)
{
    const Actor *other = target.kind == BT_ENTITY
                             ? value_actor(self->world, target)
                             : perceived_at(self->world, self->actor, target.place);
    const bool is_enemy = other && other->body != BODY_DEAD &&
                          stance_of(self->world, self->actor, other) == STANCE_ENEMY;
    self->actor->quarry = is_enemy ? other->id : 0;
}

bool has_lost_quarry(const Self *self)
{
    const Actor *quarry = world_actor(self->world, self->actor->quarry);
    return quarry && quarry->body != BODY_DEAD &&
           stance_of(self->world, self->actor, quarry) != STANCE_ENEMY;
}

BtStatus fail_for_quarry(const BtTick *tick)
{
    const Self *self = self_of(tick);
    return fail_for_actor(tick, "{about} is no longer its enemy",
                          world_actor(self->world, self->actor->quarry));
}

void remark_on_wind_up(const BtTick *tick, int32_t turns)
{
    bt_remark(tick,
              bt_is_resuming(tick)
                  ? "its wind-up had been broken off, so it began again: ready in {n} turn{s}"
                  : "ready in {n} turn{s}",
              turns);
}

BtStatus go_on_winding(BtTick *tick, Action landing)
{
    const Self *self = self_of(tick);
    if (has_lost_quarry(self)) {
        cancel_wind_up(tick, NULL);
        return fail_for_quarry(tick);
    }
    const int32_t left = self->actor->body_until - self->world->turn;

    if (left <= 0)
        return attempt(tick, landing, BT_SUCCESS);
    bt_remark(tick, "ready in {n} turn{s}", left);
    landing.kind = ACTION_WIND_UP;
    return attempt(tick, landing, BT_RUNNING);
}

void cancel_wind_up(BtTick *tick, BT_UNUSED const void *args)
{
    // The branch that interrupted this one has already been ticked, and may have begun its own
    // wind-up.
    const Self *self = self_of(tick);
    const bool is_anothers =
        self->action.kind == ACTION_WIND_UP && tick->spender != bt_current_node(tick);
    if (self->actor->body == BODY_WINDING_UP && !is_anothers) {
        self->actor->body = BODY_READY;
        self->actor->body_until = 0;
    }
}
