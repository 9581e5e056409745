/* The composites that need every child to succeed, one after another. */
#include "ai/check/lint.h"
#include "ai/core/flow.h"
#include "ai/core/tick.h"
#include "ai/explain/reasons.h"
#include "ai/nodes/nodes.h"
#include "ai/nodes/weights.h"

static BtOutlook sequence_outcomes(const BtTree *tree, const BtNode *node,
                                   const BtOutlook *outcomes)
{
    const BtRules *rules = node->type->rules;
    const BtFamily family =
        bt_family_of(tree, node, outcomes, rules->takes_steps ? BT_MAY_SUCCEED : 0);
    // One child may spend the turn before another succeeds. A sequence that pauses returns running.
    const bool may_spend = family.some & BT_MAY_SPEND;
    BtOutlook outlook = family.some & (BT_MAY_FAIL | BT_MAY_RUN | BT_MAY_SPEND);
    if (may_spend)
        outlook |= BT_MAY_RUN;
    if (may_spend && family.all_may_succeed)
        outlook |= rules->is_flow ? BT_MAY_SUCCEED_SPENDING : BT_MAY_SUCCEED;
    return family.all_may_succeed_free ? outlook | BT_MAY_SUCCEED_FREE : outlook;
}

static void lint_steps(BtLinter *linter, const BtNode *node)
{
    BT_EACH_CHILD (child, linter->tree, node) {
        const BtNode *next = bt_blocked_sibling(linter, child, BT_MAY_SUCCEED);
        if (next)
            bt_lint_warn(linter, next, BT_WARN_UNREACHABLE,
                         "%s can never run, because %s comes before it and never succeeds; reorder "
                         "them, or end that one with a timeout under suppress_failure",
                         bt_lint_mention(linter, next), bt_lint_mention(linter, child));
    }
    bt_lint_order_of_steps(linter, node);
}

static void lint_sequence(BtLinter *linter, const BtNode *node)
{
    lint_steps(linter, node);
    BT_EACH_CHILD (child, linter->tree, node) {
        const BtNode *action = bt_next_sibling(linter->tree, child);
        if (child->type == &bt_check && action)
            bt_lint_asked_once(linter, child, bt_argument(child, child->type->params), action);
    }
}

static bool only_asks(const BtTree *tree, const BtNode *node)
{
    for (BtNodeId id = node->id; id < node->end; id++) {
        const BtNode *part = bt_node_at(tree, id);
        if (bt_is_leaf(part) && part->type->role != BT_CONDITION)
            return false;
    }
    return true;
}

static void explain_guard(BtFact *grounds, const BtAgent *agent, const BtNode *guard)
{
    const BtNode *question = bt_under_inverts(guard);
    const BtVisit *visit = bt_latest_visit(agent->trace, question);
    BtFact reasons = {0};
    if (visit)
        bt_add_reasons(&reasons, agent, question, visit);
    // A `check` may have run without a recorded visit, but the trace still has its values.
    else if (question->type == &bt_check)
        bt_add_field(&reasons, agent, question, question->type->params);
    if (visit && !reasons.causes)
        bt_add_result(&reasons, agent, question, visit);
    bt_move_causes(grounds, BT_FACT_DECIDES, &reasons);
}

void bt_add_held_conditions(BtFact *grounds, const BtAgent *agent, const BtNode *parent,
                            BtNodeId end)
{
    BT_EACH_FROM (child, agent->tree, parent->first_child, end) {
        const BtVisit *visit = bt_latest_visit(agent->trace, child);
        const bool has_held =
            visit ? visit->event == BT_EVENT_SUCCEEDED && bt_has_finished(agent, child)
                  : !bt_is_detached(agent, child->id);
        if (has_held && only_asks(agent->tree, child))
            explain_guard(grounds, agent, child);
    }
}

/* Adds the conditions before `step`, all of which had to hold. */
static void explain_guards(BtFact *grounds, const BtAgent *agent, const BtNode *step)
{
    bt_add_held_conditions(grounds, agent, bt_parent_of(agent->tree, step), step->id);
}

static BtFact *explain_step(BtFact *to, const BtAgent *agent, const BtNode *step)
{
    const BtNode *stop = bt_stopping_child(agent, bt_parent_of(agent->tree, step));
    return stop && stop < step ? bt_add_holdup(to, agent, step, stop)
                               : bt_add_finished(to, agent, step);
}

#define IN_STEPS                                                           \
    .needs_all = true, .takes_steps = true, .outcomes = sequence_outcomes, \
    .explain_choice = explain_guards, .explain_skip = explain_step

static BtStatus sequence(BtTick *tick, BT_UNUSED const void *args)
{
    const BtNode *self = tick->node;
    BT_EACH_CHILD (child, tick->agent.tree, self) {
        if (!bt_is_untried(tick, child))
            continue;
        if (bt_pause_before(tick, child))
            return BT_RUNNING;
        const BtStatus status = bt_tick_and_mark(tick, child);
        if (status != BT_SUCCESS)
            return status;
    }
    return BT_SUCCESS;
}

const BtNodeType bt_sequence = {
    .name = "sequence",
    .signs = {"→", "->"},
    .doc = "Runs its children in order, resuming at the one that is running. Fails at the first "
           "failure, and succeeds when all have succeeded.",
    .example = "`children`: [{ `type`: `open_door` }, { `type`: `enter` }]",
    .role = BT_COMPOSITE,
    .tick = sequence,
    .rules = &(const BtRules){IN_STEPS, .lint = lint_sequence},
};

static void lint_starving(BtLinter *linter, const BtNode *node)
{
    lint_steps(linter, node);
    BT_EACH_CHILD (child, linter->tree, node) {
        if (child->can_detach || !bt_may(linter, child, BT_MAY_SUCCEED) ||
            bt_may(linter, child, BT_MAY_SUCCEED_FREE))
            continue;
        const BtNode *next = bt_next_sibling(linter->tree, child);
        while (next && bt_is_bare_instant(next))
            next = bt_next_sibling(linter->tree, next);
        if (next)
            bt_lint_warn(
                linter, child, BT_WARN_STARVING,
                "%s spends the turn whenever it succeeds, and a reactive_sequence starts over "
                "on each turn, so %s is starved; use a sequence",
                bt_lint_mention(linter, child), bt_lint_mention(linter, next));
    }
}

const BtNodeType bt_reactive_sequence = {
    .name = "reactive_sequence",
    .signs = {"↻", "<-"},
    .doc = "Runs its children in order, and starts from the first child on every tick, so that an "
           "early condition can stop a later action. Fails at the first failure.",
    .example = "`children`: [{ `type`: `check`, `that`: `enemy` }, { `type`: `move_to`, `target`: "
               "`home` }]",
    .role = BT_COMPOSITE,
    .tick = bt_flow_tick,
    .rules =
        &(const BtRules){IN_STEPS, .lint = lint_starving, .is_flow = true, .becomes = BT_UNCHANGED},
};

static BtStatus random_sequence(BtTick *tick, BT_UNUSED const void *args)
{
    const BtNode *self = tick->node;
    for (const BtNode *child; (child = bt_keep_or_draw(tick, self));) {
        if (bt_pause_before(tick, child)) {
            // Remember the randomly chosen child for the next turn. Choosing again after a pause
            // would favour the leaves that do not spend the turn.
            bt_set_mark(tick->agent.mind, BT_MARK_ACTIVE, child->id);
            bt_set_mark(tick->agent.mind, BT_MARK_WAITING, child->id);
            return BT_RUNNING;
        }
        const BtStatus status = bt_tick_and_mark(tick, child);
        if (status != BT_SUCCESS)
            return status;
    }
    return BT_SUCCESS;
}

/* The order is random, so only the trace can tell whether the step has run. */
static BtFact *explain_shuffled_step(BtFact *to, const BtAgent *agent, const BtNode *step)
{
    const BtNode *stop = bt_stopping_child(agent, bt_parent_of(agent->tree, step));
    return stop && !bt_has_finished(agent, step) ? bt_add_holdup(to, agent, step, stop)
                                                 : bt_add_finished(to, agent, step);
}

const BtNodeType bt_random_sequence = {
    .name = "random_sequence",
    .signs = {"→%", "%>"},
    .doc = "A sequence that runs its children in a new random order each time.",
    .example = "`children`: [{ `type`: `wander` }, { `type`: `look_around` }]",
    .role = BT_COMPOSITE,
    .tick = random_sequence,
    .rules = &(const BtRules){.needs_all = true,
                              .outcomes = sequence_outcomes,
                              .explain_skip = explain_shuffled_step},
};
