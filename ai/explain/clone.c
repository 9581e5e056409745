#include "ai/explain/clone.h"

#include "ai/core/flow.h"
#include "ai/core/tick.h"
#include "ai/explain/reasons.h"
#include "ai/expr/evaluate.h"

/* Recompiles the clone after a change. Always returns true, so that callers can return its
 * result. */
static bool link_again(BtTree *clone)
{
    bt_generate_code(clone);
    bt_flow_compile(clone);
    return true;
}

BtTree *bt_clone_create(const BtTree *tree)
{
    BtTree *clone = bt_duplicate(tree, 1, sizeof *tree);
    clone->nodes.items = bt_duplicate(tree->nodes.items, tree->nodes.count, sizeof(BtNode));
    clone->terms.items = bt_duplicate(tree->terms.items, tree->terms.count, sizeof(BtTerm));
    link_again(clone);
    return clone;
}

void bt_clone_destroy(BtTree *clone)
{
    bt_free(clone->nodes.items);
    bt_free(clone->terms.items);
    bt_free(clone);
}

bool bt_force_test(BtTree *clone, BtExpr test, bool truth)
{
    BtTerm *term = &clone->terms.items[test];
    if (term->op == BT_OP_CONSTANT)
        return false;
    *term = (BtTerm){.op = BT_OP_CONSTANT, .constant = bt_boolean(truth), .next = term->next};
    return link_again(clone);
}

bool bt_drop_conditions(BtTree *clone, BtNodeId node)
{
    BtNode *subject = &clone->nodes.items[node];
    if (!subject->if_holds && !subject->while_holds)
        return false;
    subject->if_holds = subject->while_holds = 0;
    return link_again(clone);
}

static BtStatus fail(BT_UNUSED BtTick *tick, BT_UNUSED const void *args)
{
    return BT_FAILURE;
}

/* Pretends that the node succeeded. What it would have written is unknown, so those keys are unset.
 * Otherwise later steps would use values left over from an earlier run. */
static BtStatus succeed(BtTick *tick, BT_UNUSED const void *args)
{
    const BtTree *tree = tick->agent.tree;
    const BtBelief unknown = {.source = UINT16_MAX}; // no source has this number, so none is named
    for (BtKey key = 1; key <= tree->own_keys; key++) {
        for (BtNodeId id = tick->node->id; id < tick->node->end; id++) {
            if (bt_sets_key(tree, bt_node_at(tree, id), key))
                *bt_own_belief(&tick->agent, key) = unknown;
        }
    }
    return BT_SUCCESS;
}

bool bt_force_result(BtTree *clone, BtNodeId node, BtStatus result)
{
    BtNode *subject = &clone->nodes.items[node];
    if (subject->tick == fail || subject->tick == succeed)
        return false;
    subject->tick = result == BT_SUCCESS ? succeed : fail;
    subject->if_holds = subject->while_holds = 0;
    subject->spends_turn = false;
    return link_again(clone);
}

static BtStatus go_straight(BtTick *tick, BT_UNUSED const void *args)
{
    return bt_tick_node(tick, tick->node->entry);
}

bool bt_force_way(BtTree *clone, BtNodeId node)
{
    BtNode *subject = &clone->nodes.items[node];
    if (node == 0 || subject->is_service)
        return false;
    BtNode *parent = &clone->nodes.items[subject->parent];
    if (parent->tick == go_straight)
        return false;

    parent->tick = go_straight;
    parent->entry = subject;
    return link_again(clone);
}
