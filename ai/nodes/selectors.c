/* The composites that try their children by priority. */
#include "ai/check/lint.h"
#include "ai/core/flow.h"
#include "ai/core/tick.h"
#include "ai/explain/reasons.h"

static BtOutlook priority_outcomes(const BtTree *tree, const BtNode *node,
                                   const BtOutlook *outcomes)
{
    return bt_outcomes_of_any(bt_family_of(tree, node, outcomes, BT_MAY_FAIL));
}

static void lint_priorities(BtLinter *linter, const BtNode *node)
{
    BT_EACH_CHILD (child, linter->tree, node) {
        const BtNode *next = bt_blocked_sibling(linter, child, BT_MAY_FAIL);
        if (next)
            bt_lint_warn(
                linter, next, BT_WARN_UNREACHABLE,
                "%s can never run, because %s ranks above it and never fails; move it up, or "
                "give that one an \"if\" or a \"while\"",
                bt_lint_mention(linter, next), bt_lint_mention(linter, child));
        else
            bt_lint_shadowing(linter, child);
    }
}

static BtFact *explain_outranked(BtFact *to, const BtAgent *agent, const BtNode *child)
{
    const BtNode *winner = bt_chosen_sibling(agent, child);
    if (!winner || winner > child)
        return bt_add_finished(to, agent, child);
    return bt_add_ruling(to, agent, child, BT_CAUSE_OUTRANKED, winner,
                         "{it} was outranked by {other}");
}

#define BY_PRIORITY                                                           \
    .needs_one = true, .ranks_children = true, .outcomes = priority_outcomes, \
    .lint = lint_priorities, .explain_skip = explain_outranked

const BtNodeType bt_selector = {
    .name = "selector",
    .signs = {"?", "?"},
    .doc = "Tries its children in order until one succeeds or returns running, and starts from the "
           "first child on every tick. The chosen child interrupts any other that was running. "
           "Fails if all the children fail.",
    .example = "`children`: [{ `type`: `attack` }, { `type`: `move_to`, `target`: `enemy` }, { "
               "`type`: `wander` }]",
    .role = BT_COMPOSITE,
    .tick = bt_flow_tick,
    .rules = &(const BtRules){BY_PRIORITY, .is_flow = true, .becomes = BT_UNCHANGED},
};

static BtStatus sticky_selector(BtTick *tick, BT_UNUSED const void *args)
{
    const BtNode *self = tick->node;
    BT_EACH_CHILD (child, tick->agent.tree, self) {
        if (!bt_is_untried(tick, child))
            continue;
        const BtStatus status = bt_tick_and_mark(tick, child);
        if (status != BT_FAILURE)
            return status;
    }
    return BT_FAILURE;
}

const BtNodeType bt_sticky_selector = {
    .name = "sticky_selector",
    .signs = {"?*", "?*"},
    .doc = "A selector that stays with its running child, so earlier ones cannot interrupt it. If "
           "that child fails, it goes on to the later ones.",
    .example = "`children`: [{ `type`: `attack` }, { `type`: `move_to`, `target`: `home` }]",
    .role = BT_COMPOSITE,
    .tick = sticky_selector,
    .rules = &(const BtRules){BY_PRIORITY},
};
