/* Going through a group: count, sum and mean. */
#ifndef BT_EXPR_LOOPS_H
#define BT_EXPR_LOOPS_H

#include "ai/expr/evaluate.h"
#include "ai/expr/term.h"

/* Starts a loop that lies inside no other. */
static inline void bt_forget_groups(const BtTick *tick)
{
    tick->frame->group_count = 0;
}

/* Nothing changes while a loop runs, so the host is asked once, however deep the loop. */
BtMembers bt_members_of(const BtTick *tick, const BtGroup *group);

BtEvaluator bt_evaluate_count, bt_evaluate_total;

#endif
