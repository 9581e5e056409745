/* The timing nodes. They store turn numbers rather than countdowns, so time passes while a
 * node is not ticked, and an edit to a constant `turns` applies at once. */
#include "ai/core/tick.h"

static BtOutlook may_also_fail(BT_UNUSED const BtTree *tree, const BtNode *node,
                               const BtOutlook *outcomes)
{
    return outcomes[node->first_child] | BT_MAY_FAIL;
}

typedef struct {
    int32_t turns;
} TimeoutArgs;

typedef struct {
    int32_t started_on;
} TimeoutState;

static BtStatus timeout(BtTick *tick, const void *raw)
{
    const TimeoutArgs *args = raw;
    TimeoutState *state = bt_state(tick);
    if (!bt_is_resuming(tick))
        state->started_on = tick->agent.turn;
    const int32_t left = state->started_on + args->turns - tick->agent.turn;
    if (left <= 0) {
        bt_remark(tick, "its limit of {n_turns} is up", args->turns);
        return BT_FAILURE;
    }
    const BtStatus status = bt_tick_node(tick, bt_first_child(tick->node));
    // The time left does not include the current turn, except on a real-time clock.
    if (status == BT_RUNNING)
        bt_remark(tick, "{n_turns} left",
                  left - (bt_turns_per_unit(tick->agent.tree->registry) == 0));

    return status;
}

const BtNodeType bt_timeout = {
    .name = "timeout",
    .doc = "Gives its child a number of turns. After that it halts the child and fails.",
    .example = "`turns`: 10, `child`: { `type`: `move_to`, `target`: `enemy` }",
    .role = BT_DECORATOR,
    .tick = timeout,
    BT_FIELDS(TimeoutArgs,
              BT_INTEGER(TimeoutArgs, turns, .required = true, .min = 1,
                         .doc = "How long the child may run.", .asked = BT_ASKED_AT_START)),
    .state = (const BtStateField[]){{.name = "started_on"}, {0}},
    .rules = &(const BtRules){.outcomes = may_also_fail},
};

typedef struct {
    int32_t turns;
    bool count_failures;
} CooldownArgs;

typedef struct {
    int32_t cooling_from; // the turn after the child's last run, or 0 if it has had none
} CooldownState;

static BtStatus cooldown(BtTick *tick, const void *raw)
{
    const CooldownArgs *args = raw;
    CooldownState *state = bt_state(tick);
    const int32_t ready_on = state->cooling_from + args->turns;
    if (state->cooling_from > 0 && tick->agent.turn < ready_on) {
        bt_remark(tick, "cooling down until {turn_n}", ready_on);
        return BT_FAILURE;
    }
    const BtStatus status = bt_tick_node(tick, bt_first_child(tick->node));
    if (status == BT_SUCCESS || (status == BT_FAILURE && args->count_failures)) {
        state->cooling_from = tick->agent.turn + 1;
        bt_ask_fields(tick);
    }
    return status;
}

const BtNodeType bt_cooldown = {
    .name = "cooldown",
    .doc = "After its child succeeds, this node fails for a number of turns without ticking the "
           "child.",
    .example = "`turns`: 2, `child`: { `type`: `shoot` }",
    .role = BT_DECORATOR,
    .tick = cooldown,
    BT_FIELDS(CooldownArgs,
              BT_INTEGER(CooldownArgs, turns, .required = true,
                         .doc = "How many turns the cooldown lasts.", .asked = BT_ASKED_ON_DEMAND),
              BT_FLAG(CooldownArgs, count_failures, .fallback = "false",
                      .doc = "Starts the cooldown after a failure too.")),
    .state = (const BtStateField[]){{"cooling_from", .lasting = true}, {0}},
    .rules = &(const BtRules){.outcomes = may_also_fail},
};

static BtStatus let_time_pass(BtTick *tick, const void *raw)
{
    const TimeoutArgs *args = raw;
    TimeoutState *state = bt_state(tick);
    if (!bt_is_resuming(tick))
        state->started_on = tick->agent.turn;
    const int32_t left = state->started_on + args->turns - tick->agent.turn;
    if (left <= 0)
        return BT_SUCCESS;
    bt_remark(tick, "{n_turns} left", left);
    return BT_RUNNING;
}

const BtNodeType bt_wait = {
    .name = "wait",
    .doc = "Runs until that many turns have passed, and then succeeds.",
    .example = "`turns`: 3",
    .tick = let_time_pass,
    .outlook = BT_MAY_RUN | BT_MAY_SUCCEED_FREE,
    BT_FIELDS(TimeoutArgs, BT_INTEGER(TimeoutArgs, turns, .fallback = "1", .min = 1,
                                      .doc = "How long to wait, in the host's turns.",
                                      .asked = BT_ASKED_AT_START)),
    .state = (const BtStateField[]){{.name = "started_on"}, {0}},
};
