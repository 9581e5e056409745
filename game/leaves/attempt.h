/* What leaves share: reading a target, and trying an action. */
#ifndef GAME_LEAVES_ATTEMPT_H
#define GAME_LEAVES_ATTEMPT_H

#include "game/sim/rules/actions.h"
#include "game/sim/world/world.h"

/* For the many leaves whose only field is one key. */
typedef struct {
    BtKey target;
} TargetArgs;

#define TARGET(Args, ...) BT_KEY(Args, target, .holds = BT_SOMEWHERE, __VA_ARGS__)

static inline Self *self_of(const BtTick *tick)
{
    return tick->agent.host;
}

/* Reads a key that should say where something is. Returns false if it does not. */
bool read_target(const BtTick *tick, BtKey key, BtValue *target);
/* Fails, with what the field named `target` held as the reason. */
BtStatus fail_for_target(const BtTick *tick);
/* Fails, for a reason in which {about} is that actor. */
BtStatus fail_for_actor(const BtTick *tick, const char *reason, const Actor *actor);

/* Does the action, spends the turn and gives `result`; or fails with the rules' reason. */
BtStatus attempt(BtTick *tick, Action action, BtStatus result);

/* For a leaf whose body is winding up: goes on with that, or does the action when its time has
 * come. */
BtStatus go_on_winding(BtTick *tick, Action landing);
/* The `halt` of such a leaf. */
void cancel_wind_up(BtTick *tick, const void *args);

#endif
