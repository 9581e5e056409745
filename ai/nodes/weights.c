#include "ai/nodes/weights.h"

#include "ai/explain/reasons.h"

#include "ai/check/lint.h"
#include "ai/core/tick.h"

/* Keeps the sum of any tree's weights finite. */
static const double heaviest_weight = 1e300;

static bool is_weighed(const BtTree *tree, const BtNode *child)
{
    return child->weight && bt_parent_of(tree, child)->type->rules->reads_weights;
}

static double as_weight(BtValue value)
{
    if (value.kind != BT_NUMBER || value.number <= 0)
        return 0;
    return value.number < heaviest_weight ? value.number : heaviest_weight;
}

double bt_weight_of(const BtTick *tick, const BtNode *child)
{
    if (!bt_is_untried(tick, child))
        return 0;
    return is_weighed(tick->agent.tree, child) ? as_weight(bt_evaluate(tick, child->weight)) : 1;
}

const BtNode *bt_keep_or_draw(BtTick *tick, const BtNode *parent)
{
    const BtNode *drawn = bt_active_child(tick, parent);
    if (drawn)
        return drawn;
    double total = 0;
    BT_EACH_CHILD (child, tick->agent.tree, parent)
        total += bt_weight_of(tick, child);
    if (total <= 0)
        return NULL;

    double point = bt_random_fraction(&tick->agent.mind->random) * total;
    BT_EACH_CHILD (child, tick->agent.tree, parent) {
        const double weight = bt_weight_of(tick, child);
        if (weight > 0)
            drawn = child;
        point -= weight;
        if (point < 0)
            break;
    }
    return drawn;
}

double bt_traced_weight(const BtAgent *agent, const BtNode *child)
{
    if (!is_weighed(agent->tree, child))
        return 1;
    const BtTerm *term = &agent->tree->terms.items[child->weight];
    return as_weight(term->op == BT_OP_CONSTANT ? term->constant
                                                : agent->trace->terms[child->weight].belief.value);
}

bool bt_weight_is_traced(const BtAgent *agent, const BtNode *child)
{
    return !is_weighed(agent->tree, child) || bt_term_note(agent, child->weight, NULL);
}

void bt_add_weight(BtFact *to, BtFactRole role, const BtAgent *agent, const BtNode *child)
{
    BtFact weight = {0};
    if (is_weighed(agent->tree, child))
        bt_add_value(&weight, agent, child, child->weight);
    BT_EACH_CAUSE (sum, &weight) {
        sum->joiner = ", as ";
        BT_EACH_CAUSE (key, sum)
            key->role = BT_FACT_DECIDES;
    }
    bt_move_causes(to, role, &weight);
}

BtFact *bt_add_weightless(BtFact *to, const BtAgent *agent, const BtNode *child, BtCause cause)
{
    BtFact *ruling = bt_add_ruling(to, agent, child, cause, NULL, "{its} weight was not above 0");
    ruling->joiner = ": ";
    bt_add_weight(ruling, BT_FACT_DECIDES, agent, child);
    return ruling;
}

BtOutlook bt_weighted_outcomes(const BtTree *tree, const BtNode *node, const BtOutlook *outcomes)
{
    return bt_family_of(tree, node, outcomes, 0).some | BT_MAY_FAIL;
}

void bt_lint_weights(BtLinter *linter, const BtNode *node)
{
    BT_EACH_CHILD (child, linter->tree, node) {
        double weight = 0;
        if (!bt_written_number(linter->tree->terms.items, child->weight, &weight) || weight > 0)
            return;
    }
    bt_lint_warn(linter, node, BT_WARN_ZERO_WEIGHTS,
                 "every weight here is 0 or less, so no child can ever be chosen; raise one");
}

double bt_weigh_child(const BtAgent *agent, const BtNode *child)
{
    return bt_weight_is_traced(agent, child) ? bt_traced_weight(agent, child) : -1;
}

void bt_rate_by_weight(BtText *out, const BtAgent *agent, const BtNode *child)
{
    if (bt_weight_is_traced(agent, child))
        bt_text_format(out, "weight %.3g", bt_traced_weight(agent, child));
}
