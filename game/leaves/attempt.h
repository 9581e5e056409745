/* Helpers for leaves: reading a target, and trying an action. */
#ifndef GAME_LEAVES_ATTEMPT_H
#define GAME_LEAVES_ATTEMPT_H

#include "game/sim/rules/actions.h"
#include "game/sim/world/world.h"

/* The arguments of the many leaves whose only field is a target key. */
typedef struct {
    BtKey target;
} TargetArgs;

#define TARGET(Args, ...) BT_KEY(Args, target, .holds = BT_SOMEWHERE, __VA_ARGS__)

static inline Self *self_of(const BtTick *tick)
{
    return tick->agent.host;
}

/* Reads a key that should hold a place or an entity. Returns false if it holds neither. */
bool read_target(const BtTick *tick, BtKey key, BtValue *target);
/* Fails, giving the value of the `target` field as the reason. */
BtStatus fail_for_target(const BtTick *tick);
/* Fails with `reason`, in which {about} stands for `actor`. */
BtStatus fail_for_actor(const BtTick *tick, const char *reason, const Actor *actor);
/* Fails because of `problem`, which came from action_check. A trace gets the details. */
BtStatus fail_for_refusal(const BtTick *tick, Action action, const char *problem);

/* Does the action, spends the turn and returns `result`. If the game's rules refuse the action,
 * fails with the reason that they give. */
BtStatus attempt(BtTick *tick, Action action, BtStatus result);

/* Continues the actor's wind-up (the delay before an action), or does the action `landing` when the
 * wind-up is over. */
BtStatus go_on_winding(BtTick *tick, Action landing);
/* Notes in the trace that a wind-up has begun, and will take `turns` turns. */
void remark_on_wind_up(const BtTick *tick, int32_t turns);

/* Call this as a wind-up or a burst of shots begins. If the target is an enemy, the wind-up or
 * burst will stop once the target is no longer an enemy. */
void take_aim(const Self *self, BtValue target);
bool has_lost_quarry(const Self *self);
BtStatus fail_for_quarry(const BtTick *tick);
/* The `halt` function of leaves that wind up. */
void cancel_wind_up(BtTick *tick, const void *args);

#endif
