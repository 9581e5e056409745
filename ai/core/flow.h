/* Flows: how selectors, reactive sequences and the simple result decorators run.
 *
 * These parents have no state, and only decide where a child's result leads, so the loader works
 * that out once. A connected group of them becomes one flow. The other nodes under the group are
 * its steps. Each step knows the next step for success and for failure. Ticking a flow is then a
 * loop that jumps from step to step, however deep the group is.
 *
 * A parent that has a precondition, or that can detach, needs marks of its own. It is a step in the
 * flow above it, and the top of a new flow. */
#ifndef BT_CORE_FLOW_H
#define BT_CORE_FLOW_H

#include "ai/core/tree.h"

/* The value of BtRules.becomes for a parent that returns its last child's result unchanged. */
#define BT_UNCHANGED                       \
    {                                      \
        BT_FAILURE, BT_SUCCESS, BT_RUNNING \
    }

/* The result that makes `parent` go on to its next child. */
static inline BtStatus bt_onward_result(const BtNode *parent)
{
    return parent->type->rules->needs_one ? BT_FAILURE : BT_SUCCESS;
}

/* Decides which parents are merged into the flow above them (`is_inlined`), and sets each step's
 * next step for success and for failure. */
void bt_flow_compile(BtTree *tree);

/* The tick function of every node type whose rules set `is_flow`. */
BtStatus bt_flow_tick(BtTick *tick, const void *args);

#endif
