/* Works out, from the leaves up, what each node may give. */
#include "ai/explain/lint.h"

#include <stdlib.h>

/* What some, and what all, of a node's children may give. */
typedef struct {
    BtOutlook some;
    bool all_may_succeed, all_may_succeed_free, all_may_fail;
} Family;

int bt_constant_truth(const BtTree *tree, BtExpr condition)
{
    const BtTerm *term = &tree->terms.items[condition];
    if (!condition)
        return 1;
    return term->op == BT_OP_CONSTANT && term->constant.kind != BT_UNSET
               ? bt_value_holds(term->constant)
               : -1;
}

static BtOutlook leaf_outcomes(const BtTree *tree, const BtNode *node)
{
    const BtNodeType *type = node->type;
    if (type->outlook_of)
        return type->outlook_of(tree, node->args);
    if (type->outlook)
        return type->outlook;
    if (type->role != BT_ACTION)
        return BT_MAY_FAIL | BT_MAY_SUCCEED_FREE;
    return BT_MAY_ANYTHING;
}

static BtOutlook converted(BtOutlook child, const BtStatus becomes[3])
{
    const BtOutlook by_status[] = {
        [BT_FAILURE] = BT_MAY_FAIL, [BT_SUCCESS] = BT_MAY_SUCCEED, [BT_RUNNING] = BT_MAY_RUN};
    const BtOutlook spends = child & BT_MAY_SPEND;
    BtOutlook outlook = spends;
    for (BtStatus status = BT_FAILURE; status <= BT_RUNNING; status++) {
        if (!(child & by_status[status]))
            continue;
        if (becomes[status] != BT_SUCCESS)
            outlook |= by_status[becomes[status]];
        else if (status == BT_SUCCESS)
            outlook |= child & BT_MAY_SUCCEED;
        else
            outlook |= spends ? BT_MAY_SUCCEED : BT_MAY_SUCCEED_FREE;
    }
    return outlook;
}

static BtOutlook decorator_outcomes(const BtNode *node, BtOutlook child)
{
    const BtRules *rules = node->type->rules;
    const BtOutlook outlook =
        rules->outlook ? rules->outlook(node->args, child) : converted(child, rules->becomes);
    // When its child detaches, a decorator may give that child's last result.
    return node->can_detach && (outlook & BT_MAY_RUN) ? outlook | child : outlook;
}

/* Over the children that can be reached. A detached child is passed over, as if it had not been
 * there. */
static Family family_of(const BtTree *tree, const BtNode *parent, const BtOutlook *outcomes)
{
    const BtOrder order = parent->type->rules->order;
    Family family = {0, true, true, true};
    BT_EACH_CHILD (child, tree, parent) {
        const BtOutlook outlook = outcomes[child->id];
        family.some |= outlook;
        if (child->can_detach)
            continue;
        family.all_may_succeed &= (outlook & BT_MAY_SUCCEED) != 0;
        family.all_may_succeed_free &= (outlook & BT_MAY_SUCCEED_FREE) != 0;
        family.all_may_fail &= (outlook & BT_MAY_FAIL) != 0;
        if ((order == BT_ORDER_PRIORITY && !family.all_may_fail) ||
            (order == BT_ORDER_STEPS && !family.all_may_succeed))
            break;
    }
    return family;
}

static BtOutlook composite_outcomes(const BtTree *tree, const BtNode *node,
                                    const BtOutlook *outcomes)
{
    const BtRules *rules = node->type->rules;
    const Family family = family_of(tree, node, outcomes);
    // Any child may have spent the turn before another succeeded, and any pause gives running.
    const BtOutlook after_spending = family.some & BT_MAY_SPEND ? BT_MAY_SUCCEED_SPENDING : 0;
    BtOutlook outlook = family.some & (BT_MAY_RUN | BT_MAY_SPEND);
    switch (rules->order) {
    case BT_ORDER_STEPS:
    case BT_ORDER_SHUFFLE:
        outlook |= (family.some & BT_MAY_FAIL) | (after_spending ? BT_MAY_RUN : 0);
        return outlook | (family.all_may_succeed ? after_spending : 0) |
               (family.all_may_succeed_free ||
                        (family.all_may_succeed && after_spending && !rules->is_flow)
                    ? BT_MAY_SUCCEED_FREE
                    : 0);
    case BT_ORDER_TOGETHER:
        return family.some |
               (family.some & BT_MAY_SUCCEED ? after_spending | BT_MAY_SUCCEED_FREE : 0);
    case BT_ORDER_STATE:
        return family.some | BT_MAY_RUN | (node->can_detach ? BT_MAY_FAIL : 0);
    default:
        return (family.some & ~(BtOutlook)BT_MAY_FAIL) |
               (family.all_may_fail || rules->reads_weights ? BT_MAY_FAIL : 0);
    }
}

BtOutlook *bt_tree_outcomes(const BtTree *tree)
{
    BtOutlook *outcomes = bt_allocate(tree->nodes.count, sizeof *outcomes);
    for (BtNodeId id = tree->nodes.count - 1; id >= 0; id--) {
        const BtNode *node = bt_node_at(tree, id);
        if (bt_is_leaf(node))
            outcomes[id] = leaf_outcomes(tree, node);
        else if (node->type->role == BT_DECORATOR)
            outcomes[id] = decorator_outcomes(node, outcomes[id + 1]);
        else
            outcomes[id] = composite_outcomes(tree, node, outcomes);
        if (bt_constant_truth(tree, node->if_holds) != 1 ||
            bt_constant_truth(tree, node->while_holds) != 1)
            outcomes[id] |= BT_MAY_FAIL;
    }
    return outcomes;
}
