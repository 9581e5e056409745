/* Works out which results each node can return, from the leaves up. */
#include "ai/check/lint.h"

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

static BtOutlook parent_outcomes(const BtTree *tree, const BtNode *node, const BtOutlook *outcomes)
{
    const BtRules *rules = node->type->rules;
    if (node->type->role == BT_COMPOSITE)
        return rules->outcomes ? rules->outcomes(tree, node, outcomes) : BT_MAY_ANYTHING;
    const BtOutlook child = outcomes[node->first_child];
    const BtOutlook outlook =
        rules->outcomes ? rules->outcomes(tree, node, outcomes) : converted(child, rules->becomes);
    // When its child is detached (removed from the agent's tree, as a used-up `limit` is), a
    // decorator may return that child's last result.
    return node->can_detach && (outlook & BT_MAY_RUN) ? outlook | child : outlook;
}

BtFamily bt_family_of(const BtTree *tree, const BtNode *parent, const BtOutlook *outcomes,
                      BtOutlook to_pass)
{
    BtFamily family = {0, true, true, true};
    BT_EACH_CHILD (child, tree, parent) {
        const BtOutlook outlook = outcomes[child->id];
        family.some |= outlook;
        if (child->can_detach) // the parent may skip this child, so it cannot block the others
            continue;
        family.all_may_succeed &= (outlook & BT_MAY_SUCCEED) != 0;
        family.all_may_succeed_free &= (outlook & BT_MAY_SUCCEED_FREE) != 0;
        family.all_may_fail &= (outlook & BT_MAY_FAIL) != 0;
        if (to_pass && !(outlook & to_pass))
            break;
    }
    return family;
}

BtOutlook bt_outcomes_of_any(BtFamily family)
{
    return (family.some & ~(BtOutlook)BT_MAY_FAIL) | (family.all_may_fail ? BT_MAY_FAIL : 0);
}

BtOutlook *bt_tree_outcomes(const BtTree *tree)
{
    BtOutlook *outcomes = bt_allocate(tree->nodes.count, sizeof *outcomes);
    for (BtNodeId id = tree->nodes.count - 1; id >= 0; id--) {
        const BtNode *node = bt_node_at(tree, id);
        outcomes[id] =
            bt_is_leaf(node) ? leaf_outcomes(tree, node) : parent_outcomes(tree, node, outcomes);
        if (node->formula_count > 0 || bt_constant_truth(tree, node->if_holds) != 1 ||
            bt_constant_truth(tree, node->while_holds) != 1)
            outcomes[id] |= BT_MAY_FAIL;
        if (node->is_off)
            outcomes[id] = id == 0 ? BT_MAY_FAIL : 0;
    }
    return outcomes;
}
