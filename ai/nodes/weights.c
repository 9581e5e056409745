#include "ai/nodes/weights.h"

#include "ai/expr/evaluate.h"

#include "ai/core/tick.h"
#include "ai/explain/describe.h"
#include "ai/explain/lint.h"
#include "ai/explain/outcomes.h"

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

void bt_give_weight(BtText *out, const BtAgent *agent, const BtNode *child)
{
    bt_text_add(out, "its weight");
    if (child->weight && agent->tree->terms.items[child->weight].op != BT_OP_CONSTANT) {
        bt_text_add(out, ", ");
        bt_describe_expression(out, agent->tree, child->weight);
        bt_text_add(out, ",");
    }
    const double weight = bt_traced_weight(agent, child);
    if (agent->trace->terms[child->weight].ran_out)
        bt_text_add(out, " was not worked out: " BT_OUT_OF_WORK);
    else if (weight > 0)
        bt_text_format(out, " was %.4g", weight);
    else
        bt_text_add(out, " was not above 0");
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

void bt_rate_by_weight(BtText *out, const BtAgent *agent, const BtNode *child)
{
    bt_text_format(out, "weight %.3g", bt_traced_weight(agent, child));
}
