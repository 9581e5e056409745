/* The selectors that draw a child. */
#include "ai/core/tick.h"
#include "ai/explain/outcomes.h"
#include "ai/explain/outline.h"
#include "ai/explain/reasons.h"
#include "ai/nodes/nodes.h"
#include "ai/nodes/weights.h"

static BtStatus drawing_selector(BtTick *tick, BT_UNUSED const void *args)
{
    const BtNode *self = tick->node;
    for (const BtNode *child; (child = bt_keep_or_draw(tick, self));) {
        const BtStatus status = bt_tick_and_mark(tick, child);
        if (status != BT_FAILURE)
            return status;
    }
    return BT_FAILURE;
}

/* A child's chance, in percent, in the first draw of a run. */
static double odds_of(const BtAgent *agent, const BtNode *child)
{
    double total = 0;
    BT_EACH_CHILD (sibling, agent->tree, bt_parent_of(agent->tree, child)) {
        if (sibling == child || !bt_is_detached(agent, sibling->id))
            total += bt_traced_weight(agent, sibling);
    }
    return total > 0 ? bt_traced_weight(agent, child) / total * 100 : 0;
}

static void explain_drawn(BtText *out, const BtAgent *agent, const BtNode *child)
{
    BtText clause = {0};
    bt_mention_node(&clause, agent->tree, child->id);
    bt_text_format(&clause, " was drawn, with odds of %.3g%%", odds_of(agent, child));
    bt_add_clause(out, &clause);
}

static BtVerdict explain_undrawn(BtText *out, const BtAgent *agent, const BtNode *child)
{
    if (bt_traced_weight(agent, child) <= 0) {
        bt_text_add(out, "it could not be drawn: ");
        bt_give_weight(out, agent, child);
        return (BtVerdict){BT_CAUSE_NOT_DRAWN, child->id};
    }
    const BtNode *winner = bt_chosen_sibling(agent, child);
    if (!winner || bt_has_mark(agent->mind, BT_MARK_FAILED, child->id))
        return bt_judge_finished(out, agent, child);
    bt_text_format(out, "it was not drawn: its odds were %.3g%%, and ", odds_of(agent, child));
    return bt_blame(out, agent, BT_CAUSE_NOT_DRAWN, "the draw went to ", winner);
}

static BtOutlook even_outcomes(const BtTree *tree, const BtNode *node, const BtOutlook *outcomes)
{
    return bt_outcomes_of_any(bt_family_of(tree, node, outcomes, 0));
}

const BtNodeType bt_random_selector = {
    .name = "random_selector",
    .doc = "Draws a child evenly, and keeps it while it runs. If it fails, draws again among the "
           "untried.",
    .example = "`children`: [{ `type`: `wander` }, { `type`: `wait` }]",
    .role = BT_COMPOSITE,
    .tick = drawing_selector,
    .rules = &(const BtRules){.needs_one = true,
                              .outcomes = even_outcomes,
                              .explain_choice = explain_drawn,
                              .explain_skip = explain_undrawn},
};

const BtNodeType bt_weighted_selector = {
    .name = "weighted_selector",
    .doc = "A random selector whose chances are in proportion to each child's `weight`. A weight "
           "of 0 or less is never drawn.",
    .example = "`children`: [{ `type`: `wander`, `weight`: 3 }, { `type`: `wait` }]",
    .role = BT_COMPOSITE,
    .tick = drawing_selector,
    .rules = &(const BtRules){BT_BY_WEIGHT, .explain_choice = explain_drawn,
                              .explain_skip = explain_undrawn},
};
