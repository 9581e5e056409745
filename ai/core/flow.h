/* Flows: how selectors, reactive sequences and the plain result decorators run.
 *
 * These parents remember nothing, and only decide where a child's result leads. So the compiler
 * works that out once. A connected group of them becomes one flow. Its steps are the other nodes
 * that hang from the group, and each step knows which step its success and its failure lead to.
 * Ticking the flow is then a loop that hops from step to step, however deep the group was.
 *
 * A parent that has a precondition, or that can detach, needs marks of its own. It is a step in the
 * flow above it, and the top of a new flow. */
#ifndef BT_CORE_FLOW_H
#define BT_CORE_FLOW_H

#include "ai/core/tree.h"

/* The `becomes` of a parent that passes its last child's result on. */
#define BT_UNCHANGED                       \
    {                                      \
        BT_FAILURE, BT_SUCCESS, BT_RUNNING \
    }

/* The result of a child after which a flow's `parent` goes on to the next one. */
static inline BtStatus bt_onward_result(const BtNode *parent)
{
    return parent->type->rules->needs_one ? BT_FAILURE : BT_SUCCESS;
}

/* Decides which nodes are inlined, and links the steps. */
void bt_flow_compile(BtTree *tree);

/* The tick of every node type whose rules say `is_flow`. */
BtStatus bt_flow_tick(BtTick *tick, const void *args);

#endif
