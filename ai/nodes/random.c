/* The selectors that choose a child at random. */
#include "ai/check/lint.h"
#include "ai/core/tick.h"
#include "ai/explain/reasons.h"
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

/* The latest random draw, among the children that had not failed. */
typedef struct {
    bool is_known; // false if the draw was not traced since this tree was loaded
    double total;
    int count;
} Draw;

static Draw recall_draw(const BtAgent *agent, const BtNode *winner)
{
    Draw draw = {.is_known = !agent->trace->history[winner->parent].may_be_older};
    BT_EACH_CHILD (child, agent->tree, bt_parent_of(agent->tree, winner)) {
        if (child != winner && (bt_is_detached(agent, child->id) || bt_has_finished(agent, child)))
            continue;
        draw.is_known &= bt_weight_is_traced(agent, child);
        draw.total += bt_traced_weight(agent, child);
        draw.count += bt_traced_weight(agent, child) > 0;
    }
    draw.is_known &= draw.count > 0;
    return draw;
}

static BtValue odds_in(Draw draw, const BtAgent *agent, const BtNode *child)
{
    return bt_number(bt_traced_weight(agent, child) / draw.total * 100);
}

static void explain_drawn(BtFact *grounds, const BtAgent *agent, const BtNode *child)
{
    const Draw draw = recall_draw(agent, child);
    BtFact *ruling = bt_add_ruling(grounds, agent, child, BT_CAUSE_RAN, NULL, "{node} was drawn");
    if (!draw.is_known)
        return;

    BT_EACH_CHILD (sibling, agent->tree, bt_parent_of(agent->tree, child)) {
        const BtVisit *visit = bt_latest_visit(agent->trace, sibling);
        if (sibling != child && bt_has_failed(visit) && bt_has_finished(agent, sibling))
            bt_add_outcome(ruling, agent, sibling, visit);
    }
    ruling->values[0] = odds_in(draw, agent, child);
    ruling->joiner = " after ";
    ruling->wording->phrase = draw.count > 1   ? "{node} was drawn, with odds of {0}%"
                              : ruling->causes ? "only {node} was left"
                                               : "only {node} could be drawn";
    bt_add_weight(ruling, BT_FACT_DETAIL, agent, child);
}

static BtFact *explain_undrawn(BtFact *to, const BtAgent *agent, const BtNode *child)
{
    const BtNode *winner = bt_chosen_sibling(agent, child);
    if (bt_has_finished(agent, child))
        return bt_add_finished(to, agent, child);
    if (bt_weight_is_traced(agent, child) && bt_traced_weight(agent, child) <= 0)
        return bt_add_weightless(to, agent, child, BT_CAUSE_NOT_DRAWN);
    if (!winner)
        return bt_add_finished(to, agent, child);

    const Draw draw = recall_draw(agent, winner);
    BtFact *ruling = bt_add_ruling(
        to, agent, child, BT_CAUSE_NOT_DRAWN, winner,
        draw.is_known ? "it was not drawn: its odds were {0}%, and the draw went to {other}"
                      : "it was not drawn: the draw went to {other}");
    ruling->values[0] = draw.is_known ? odds_in(draw, agent, child) : bt_unset();
    bt_add_weight(ruling, BT_FACT_DETAIL, agent, child);
    return ruling;
}

static BtOutlook even_outcomes(const BtTree *tree, const BtNode *node, const BtOutlook *outcomes)
{
    return bt_outcomes_of_any(bt_family_of(tree, node, outcomes, 0));
}

const BtNodeType bt_random_selector = {
    .name = "random_selector",
    .signs = {"?%", "?%"},
    .doc = "Draws a child at random with equal odds, and keeps it while it runs. If that child "
           "fails, it draws again among the others.",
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
    .signs = {"?%", "?%"},
    .doc = "A random selector whose chances are in proportion to each child's `weight`. A weight "
           "of 0 or less is never drawn.",
    .example = "`children`: [{ `type`: `wander`, `weight`: 3 }, { `type`: `wait` }]",
    .role = BT_COMPOSITE,
    .tick = drawing_selector,
    .rules = &(const BtRules){BT_BY_WEIGHT, .explain_choice = explain_drawn,
                              .explain_skip = explain_undrawn},
};
