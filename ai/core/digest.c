/* Folds a tick's records into each node's history. This is also where the nodes that were inlined
 * into a flow, and so left no records, get their results. */
#include "ai/core/flow.h"
#include "ai/core/trace.h"
#include "ai/core/tree.h"

/* What a visit that ended so gave to the node's parent. */
static BtStatus status_of(BtEvent event)
{
    switch (event) {
    case BT_EVENT_SUCCEEDED:
        return BT_SUCCESS;
    case BT_EVENT_RAN:
    case BT_EVENT_DEFERRED:
    case BT_EVENT_PAUSED:
        return BT_RUNNING;
    default:
        return BT_FAILURE;
    }
}

static void note_event(BtTrace *trace, BtNodeId node, BtEvent event)
{
    BtHistory *history = &trace->history[node];
    const bool was_called = event <= BT_EVENT_RAN;
    if (was_called && !history->in_run) {
        history->since = trace->turn;
        history->started_round = trace->round;
    }
    if (event != BT_EVENT_DEFERRED)
        history->in_run = event == BT_EVENT_RAN;
    history->event = event;
    history->turn = trace->turn;
    history->round = trace->round;
    history->has_remark = history->remark_pending;
    history->remark_pending = false;
}

/* Whether a flow's parent has its result once `child` has given `status`. */
static bool settles(const BtNode *parent, const BtNode *child, BtStatus status)
{
    return child->end == parent->end || status != bt_onward_result(parent);
}

static void pass_result_up(BtTrace *trace, const BtNode *node, BtStatus status)
{
    const BtNode *parent = bt_parent_of(trace->tree, node);
    while (parent && parent->is_inlined && settles(parent, node, status)) {
        status = parent->type->rules->becomes[status];
        note_event(trace, parent->id, (BtEvent)status);
        node = parent;
        parent = bt_parent_of(trace->tree, node);
    }
}

/* An inlined parent that still counts as running was interrupted if this tick gave it no result, or
 * if its own parent has stopped. */
static void note_inlined_halts(BtTrace *trace)
{
    for (BtNodeId id = 1; id < trace->tree->nodes.count; id++) {
        const BtHistory *history = &trace->history[id];
        const BtNode *node = bt_node_at(trace->tree, id);
        if (history->in_run && node->is_inlined &&
            (history->round != trace->round || !trace->history[node->parent].in_run))
            note_event(trace, id, BT_EVENT_HALTED);
    }
}

static void consider_as_decider(BtTrace *trace, const BtNode *node, BtEvent event)
{
    const bool did_something = event == BT_EVENT_SUCCEEDED || event == BT_EVENT_RAN;
    if (!trace->is_spent && did_something && bt_is_leaf(node) && node->service == BT_NO_NODE &&
        node->type->role != BT_CONDITION)
        trace->decider = node->id;
}

static void digest_record(BtTrace *trace, BtRecord record)
{
    const BtNode *node = bt_node_at(trace->tree, record.node);
    const BtEvent event = record.event;
    if (event == BT_EVENT_REMARKED) {
        trace->history[node->id].remark_pending = true;
    } else if (event == BT_EVENT_SPENT) {
        trace->decider = node->id;
        trace->is_spent = true;
    } else if (event == BT_EVENT_HALTED) {
        note_event(trace, node->id, event);
    } else {
        note_event(trace, node->id, event);
        consider_as_decider(trace, node, event);
        pass_result_up(trace, node, status_of(event));
    }
}

void bt_trace_digest(BtTrace *trace)
{
    if (trace->digested_round == trace->round && trace->digested == trace->count)
        return;
    if (trace->digested_round != trace->round) {
        trace->digested_round = trace->round;
        trace->decider = BT_NO_NODE;
        trace->is_spent = false;
    }
    for (; trace->digested < trace->count; trace->digested++)
        digest_record(trace, trace->records[trace->digested]);
    note_inlined_halts(trace);
}
