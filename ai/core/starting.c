/* The `start` hook of leaves. A parent halts the old branch only after it has ticked the new one.
 * So `start` is delayed until the tick ends, which makes it run after the old branch's `halt`. */

#include "ai/core/tick.h"

#include "ai/expr/evaluate.h"
#include <string.h>

static uint64_t *pending_word(const BtTick *tick, BtNodeId node)
{
    return &tick->frame->pending_starts[node / 64];
}

BtStatus bt_tick_with_start(BtTick *tick, const void *args)
{
    const BtNode *node = tick->node;
    const bool is_new_run = !bt_is_resuming(tick);
    const BtStatus status =
        node->formula_count > 0 ? bt_tick_with_formulas(tick, args) : node->type->tick(tick, args);
    if (is_new_run && status == BT_RUNNING)
        *pending_word(tick, node->id) |= bt_mark_bit(node->id);
    return status;
}

void bt_start_if_pending(const BtTick *tick, const BtNode *node)
{
    if (!tick->frame->pending_starts || !(*pending_word(tick, node->id) & bt_mark_bit(node->id)))
        return;
    *pending_word(tick, node->id) &= ~bt_mark_bit(node->id);
    // `start` must not overwrite what the leaf's tick has traced.
    BtTick untraced = bt_untraced(tick);
    untraced.node = node;
    bt_call_hook(&untraced, node->type->start);
}

BtStatus bt_tick_and_start(BtTick *tick, const BtNode *root)
{
    uint64_t pending[BT_MAX_NODES / 64 + 1];
    memset(pending, 0, (size_t)(root->end / 64 + 1) * sizeof *pending);
    tick->frame->pending_starts = pending;
    const BtStatus status = bt_tick_node(tick, root);
    const BtAgent *agent = &tick->agent;
    BtNodeId id = 0;
    while ((id = bt_next_marked(agent->mind, BT_MARK_ACTIVE, id, root->end)) < root->end)
        bt_start_if_pending(tick, bt_node_at(agent->tree, id++));
    tick->frame->pending_starts = NULL;
    return status;
}
