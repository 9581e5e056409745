#include "ai/explain/stand_in.h"

#include "ai/core/flow.h"
#include "ai/core/tick.h"
#include "ai/expr/codegen.h"

#include <stdlib.h>

/* Always gives true, for a change to return. */
static bool link_again(BtTree *stand_in)
{
    bt_generate_code(stand_in);
    bt_flow_compile(stand_in);
    return true;
}

BtTree *bt_stand_in_create(const BtTree *tree)
{
    BtTree *stand_in = bt_duplicate(tree, 1, sizeof *tree);
    stand_in->nodes.items = bt_duplicate(tree->nodes.items, tree->nodes.count, sizeof(BtNode));
    stand_in->terms.items = bt_duplicate(tree->terms.items, tree->terms.count, sizeof(BtTerm));
    link_again(stand_in);
    return stand_in;
}

void bt_stand_in_destroy(BtTree *stand_in)
{
    bt_free(stand_in->nodes.items);
    bt_free(stand_in->terms.items);
    bt_free(stand_in);
}

bool bt_force_test(BtTree *stand_in, BtExpr test, bool truth)
{
    BtTerm *term = &stand_in->terms.items[test];
    if (term->op == BT_OP_CONSTANT)
        return false;
    *term = (BtTerm){.op = BT_OP_CONSTANT, .constant = bt_boolean(truth), .next = term->next};
    return link_again(stand_in);
}

bool bt_drop_conditions(BtTree *stand_in, BtNodeId node)
{
    BtNode *subject = &stand_in->nodes.items[node];
    if (!subject->if_holds && !subject->while_holds)
        return false;
    subject->if_holds = subject->while_holds = 0;
    return link_again(stand_in);
}

static BtStatus fail(BT_UNUSED BtTick *tick, BT_UNUSED const void *args)
{
    return BT_FAILURE;
}

static BtStatus succeed(BT_UNUSED BtTick *tick, BT_UNUSED const void *args)
{
    return BT_SUCCESS;
}

bool bt_force_result(BtTree *stand_in, BtNodeId node, BtStatus result)
{
    BtNode *subject = &stand_in->nodes.items[node];
    if (subject->tick == fail || subject->tick == succeed)
        return false;
    subject->tick = result == BT_SUCCESS ? succeed : fail;
    subject->if_holds = subject->while_holds = 0;
    subject->spends_turn = false;
    return link_again(stand_in);
}

static BtStatus go_straight(BtTick *tick, BT_UNUSED const void *args)
{
    return bt_tick_node(tick, tick->node->entry);
}

bool bt_force_way(BtTree *stand_in, BtNodeId node)
{
    BtNode *subject = &stand_in->nodes.items[node];
    if (node == 0 || subject->is_service)
        return false;
    BtNode *parent = &stand_in->nodes.items[subject->parent];
    if (parent->tick == go_straight)
        return false;

    parent->tick = go_straight;
    parent->entry = subject;
    return link_again(stand_in);
}
