/* Helpers for the composites that remember which children they have tried. */
#include "ai/core/tick.h"
#include <assert.h>

bool bt_is_untried(const BtTick *tick, const BtNode *child)
{
    return !bt_child_is(tick, BT_MARK_DETACHED, child) &&
           !bt_child_is(tick, BT_MARK_SUCCEEDED, child) &&
           !bt_child_is(tick, BT_MARK_FAILED, child);
}

const BtNode *bt_active_child(const BtTick *tick, const BtNode *parent)
{
    const BtNodeId id =
        bt_next_marked(tick->agent.mind, BT_MARK_ACTIVE, parent->id + 1, parent->end);
    return id < parent->end ? bt_node_at(tick->agent.tree, id) : NULL;
}

BtStatus bt_tick_and_mark(BtTick *tick, const BtNode *child)
{
    assert(child->parent == tick->node->id);
    const BtStatus status = bt_tick_node(tick, child);
    if (status != BT_RUNNING) {
        const BtMark mark = status == BT_SUCCESS ? BT_MARK_SUCCEEDED : BT_MARK_FAILED;
        bt_set_mark(tick->agent.mind, mark, child->id);
    }
    return status;
}

bool bt_pause_before(BtTick *tick, const BtNode *child)
{
    if (bt_is_bare_instant(child) ||
        !bt_spent_within(tick, bt_node_at(tick->agent.tree, child->parent)))
        return false;
    bt_trace_add(tick->agent.trace, child->id, BT_EVENT_PAUSED);
    return true;
}
