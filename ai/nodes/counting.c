/* The decorators that count their child's runs. */
#include "ai/core/tick.h"

typedef struct {
    int32_t runs;
    bool count_failures;
} LimitArgs;

typedef struct {
    int32_t runs;
    int32_t last_run_on;
} LimitState;

static int32_t limit_detached_on(const void *raw_args, const void *raw_state)
{
    const LimitArgs *args = raw_args;
    const LimitState *state = raw_state;
    return state->runs >= args->runs ? state->last_run_on : -1;
}

static BtStatus limit(BtTick *tick, const void *raw)
{
    const LimitArgs *args = raw;
    LimitState *state = bt_state(tick);
    const BtStatus status = bt_tick_node(tick, bt_first_child(tick->node));
    if (status == BT_SUCCESS || (status == BT_FAILURE && args->count_failures)) {
        state->runs++;
        state->last_run_on = tick->agent.turn;
    }
    if (state->runs >= args->runs)
        bt_detach(&tick->agent, tick->node);
    return status;
}

const BtNodeType bt_limit = {
    .name = "limit",
    .doc = "Returns its child's result, and detaches itself after the child has run a number of "
           "times. The parent then behaves as if the `limit` node were not in the file. A halted "
           "run does not count.",
    .example = "`runs`: 1, `child`: { `type`: `drink` }",
    .role = BT_DECORATOR,
    .tick = limit,
    BT_FIELDS(LimitArgs,
              BT_INTEGER(LimitArgs, runs, .required = true, .min = 1,
                         .doc = "How many times the child may succeed.", .asked = BT_ASKED_AT_LOAD),
              BT_FLAG(LimitArgs, count_failures, .fallback = "false",
                      .doc = "Counts failures as runs too.")),
    .state =
        (const BtStateField[]){{"runs", .lasting = true}, {"last_run_on", .lasting = true}, {0}},
    .rules = &(const BtRules){.becomes = {BT_FAILURE, BT_SUCCESS, BT_RUNNING},
                              .detached_on = limit_detached_on},
};

typedef struct {
    int32_t times; // 0 means no limit
} LoopArgs;

typedef struct {
    int32_t rounds;
} LoopState;

static const BtStateField loop_state[] = {{.name = "rounds"}, {0}};

/* Repeats the child while it returns `again`. The child is started at most once per tick. */
static BtStatus loop(BtTick *tick, const LoopArgs *args, BtStatus again)
{
    LoopState *state = bt_state(tick);
    const BtNode *child = bt_first_child(tick->node);
    for (;;) {
        const bool is_start = !bt_child_is(tick, BT_MARK_ACTIVE, child);
        const BtStatus status = bt_tick_node(tick, child);
        if (status != again || bt_child_is(tick, BT_MARK_DETACHED, child))
            return status;
        if (args->times > 0 && ++state->rounds >= args->times)
            return status;
        if (is_start || bt_spent_within(tick, child))
            return BT_RUNNING;
    }
}

static BtOutlook loop_outcomes(const LoopArgs *args, BtOutlook child, BtOutlook again)
{
    return (args->times > 0 ? child : child & ~again) | (child & again ? BT_MAY_RUN : 0);
}

static BtOutlook repeat_outcomes(BT_UNUSED const BtTree *tree, const BtNode *node,
                                 const BtOutlook *outcomes)
{
    return loop_outcomes(node->args, outcomes[node->first_child], BT_MAY_SUCCEED);
}

static BtOutlook retry_outcomes(BT_UNUSED const BtTree *tree, const BtNode *node,
                                const BtOutlook *outcomes)
{
    return loop_outcomes(node->args, outcomes[node->first_child], BT_MAY_FAIL);
}

static BtStatus repeat(BtTick *tick, const void *args)
{
    return loop(tick, args, BT_SUCCESS);
}

const BtNodeType bt_repeat = {
    .name = "repeat",
    .doc = "Runs its child again after each success, and fails at the first failure.",
    .example = "`times`: 3, `child`: { `type`: `wander` }",
    .role = BT_DECORATOR,
    .tick = repeat,
    BT_FIELDS(
        LoopArgs,
        BT_INTEGER(LoopArgs, times, .min = 1,
                   .doc = "Succeeds after this many successes. Without it, it repeats forever.")),
    .state = loop_state,
    .rules = &(const BtRules){.outcomes = repeat_outcomes},
};

static BtStatus retry(BtTick *tick, const void *args)
{
    return loop(tick, args, BT_FAILURE);
}

const BtNodeType bt_retry = {
    .name = "retry",
    .doc = "Runs its child again after each failure, and succeeds at the first success.",
    .example = "`times`: 3, `child`: { `type`: `move_to`, `target`: `enemy` }",
    .role = BT_DECORATOR,
    .tick = retry,
    BT_FIELDS(LoopArgs,
              BT_INTEGER(LoopArgs, times, .min = 1,
                         .doc = "Fails after this many failures. Without it, it retries forever.")),
    .state = loop_state,
    .rules = &(const BtRules){.outcomes = retry_outcomes, .goes_on = "the retry will try again"},
};
