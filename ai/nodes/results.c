/* The decorators that only change their child's result. */
#include "ai/core/flow.h"
#include "ai/core/tick.h"

#define BECOMES(success, failure, running) \
    .becomes = {[BT_SUCCESS] = (success), [BT_FAILURE] = (failure), [BT_RUNNING] = (running)}

/* The tick function of the decorators that turn a finished result into running, or the reverse. The
 * other decorators here are compiled into jumps (see ai/core/flow.h). */
static BtStatus convert(BtTick *tick, BT_UNUSED const void *args)
{
    const BtNode *self = tick->node;
    const BtStatus status = bt_tick_node(tick, bt_first_child(self));
    const BtStatus result = self->type->rules->becomes[status];
    const bool has_lost_child = bt_child_is(tick, BT_MARK_DETACHED, bt_first_child(self));
    return result == BT_RUNNING && has_lost_child ? status : result;
}

const BtNodeType bt_invert = {
    .name = "invert",
    .doc = "Turns success into failure, and failure into success.",
    .example = "`child`: { `type`: `check`, `that`: `enemy` }",
    .role = BT_DECORATOR,
    .tick = bt_flow_tick,
    .rules = &(const BtRules){.is_flow = true, BECOMES(BT_FAILURE, BT_SUCCESS, BT_RUNNING)},
};

const BtNodeType bt_succeed = {
    .name = "succeed",
    .doc = "Ticks its child once and succeeds, whatever happened. A running child is halted.",
    .example = "`child`: { `type`: `face` }",
    .role = BT_DECORATOR,
    .tick = convert,
    .rules = &(const BtRules){BECOMES(BT_SUCCESS, BT_SUCCESS, BT_SUCCESS)},
};

const BtNodeType bt_success_to_running = {
    .name = "success_to_running",
    .doc = "Turns success into running: it goes on until its child fails.",
    .example = "`child`: { `type`: `wander` }",
    .role = BT_DECORATOR,
    .tick = convert,
    .rules = &(const BtRules){BECOMES(BT_RUNNING, BT_FAILURE, BT_RUNNING)},
};

const BtNodeType bt_failure_to_running = {
    .name = "failure_to_running",
    .doc = "Turns failure into running: it waits until its child succeeds.",
    .example = "`child`: { `type`: `check`, `that`: `enemy` }",
    .role = BT_DECORATOR,
    .tick = convert,
    .rules = &(const BtRules){BECOMES(BT_SUCCESS, BT_RUNNING, BT_RUNNING),
                              .goes_on = "the failure_to_running waits for it to succeed"},
};

const BtNodeType bt_suppress_success = {
    .name = "suppress_success",
    .doc = "Turns success into failure, so that a selector continues after a branch that does not "
           "spend the turn.",
    .example = "`child`: { `type`: `say`, `text`: `Hey!` }",
    .role = BT_DECORATOR,
    .tick = bt_flow_tick,
    .rules = &(const BtRules){.is_flow = true, BECOMES(BT_FAILURE, BT_FAILURE, BT_RUNNING)},
};

const BtNodeType bt_suppress_failure = {
    .name = "suppress_failure",
    .doc = "Turns failure into success, so that a sequence goes on after an optional step.",
    .example = "`child`: { `type`: `close_door` }",
    .role = BT_DECORATOR,
    .tick = bt_flow_tick,
    .rules = &(const BtRules){.is_flow = true, BECOMES(BT_SUCCESS, BT_SUCCESS, BT_RUNNING)},
};
