/* Turns a tick's records into each node's history. Nodes that were inlined into a flow leave no
 * records, so their results are worked out here. */
#include "ai/core/flow.h"
#include "ai/core/trace.h"
#include "ai/core/tree.h"
#include "ai/record/tape.h"

#include <string.h>

static BtMoment record_moment(const BtTrace *trace)
{
    return (BtMoment){trace->turn, trace->round, trace->digested};
}

static void note_halt(BtTrace *trace, BtNodeId node)
{
    trace->history[node].halted = record_moment(trace);
    trace->history[node].in_run = false;
}

static void note_visit(BtTrace *trace, BtNodeId node, BtEvent event)
{
    BtHistory *history = &trace->history[node];
    const BtMoment last = history->latest.ended;
    const bool is_again = last.round == trace->round && last.turn == trace->turn;
    const int32_t first_step = is_again ? last.step + 1 : 0;
    if (last.round != 0 && bt_has_failed(&history->latest) != (bt_status_of(event) == BT_FAILURE))
        history->changed_on = trace->turn;
    history->earlier = history->latest;
    history->latest = (BtVisit){event, record_moment(trace), first_step, trace->activation};
    history->halted = (BtMoment){0};

    if (bt_event_is_result(event) && !history->in_run) {
        history->began = (BtMoment){trace->turn, trace->round, first_step};
        history->may_be_older = trace->round == trace->unsure_round && !is_again;
    }
    if (event != BT_EVENT_DEFERRED)
        history->in_run = event == BT_EVENT_RAN;
}

/* Whether `status` from `child` decides the result of its parent in a flow. */
static bool settles(const BtNode *parent, const BtNode *child, BtStatus status)
{
    return child->end == parent->end || status != bt_onward_result(parent);
}

static void pass_result_up(BtTrace *trace, const BtNode *node, BtStatus status)
{
    const BtNode *parent = bt_parent_of(trace->tree, node);
    while (parent && parent->is_inlined && settles(parent, node, status)) {
        status = parent->type->rules->becomes[status];
        note_visit(trace, parent->id, (BtEvent)status);
        node = parent;
        parent = bt_parent_of(trace->tree, node);
    }
}

/* Records a halt for each inlined node that was running and has been interrupted: either the node
 * got no result in this tick, or its parent has stopped. */
static void note_inlined_halts(BtTrace *trace)
{
    for (BtNodeId id = 1; id < trace->tree->nodes.count; id++) {
        const BtHistory *history = &trace->history[id];
        const BtNode *node = bt_node_at(trace->tree, id);
        if (node->is_inlined && history->in_run &&
            (history->latest.ended.round != trace->round || !trace->history[node->parent].in_run))
            note_halt(trace, id);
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
    if (event == BT_EVENT_SPENT) {
        trace->decider = node->id;
        trace->is_spent = true;
    } else if (event == BT_EVENT_HALTED) {
        note_halt(trace, node->id);
    } else if (event != BT_EVENT_REMARKED) {
        note_visit(trace, node->id, event);
        consider_as_decider(trace, node, event);
        pass_result_up(trace, node, bt_status_of(event));
    }
}

/* Clears the history if any tick was not digested, because the history may then be out of date. */
static void begin_round(BtTrace *trace)
{
    if (trace->digested_round + 1 != trace->round) {
        memset(trace->history, 0, (size_t)trace->tree->nodes.count * sizeof *trace->history);
        trace->unsure_round = trace->round;
    }
    trace->digested_round = trace->round;
    trace->decider = BT_NO_NODE;
    trace->is_spent = false;
}

void bt_trace_digest(BtTrace *trace)
{
    if (trace->digested_round == trace->round && trace->digested == trace->count)
        return;
    if (trace->digested_round != trace->round)
        begin_round(trace);
    for (; trace->digested < trace->count; trace->digested++)
        digest_record(trace, trace->records[trace->digested]);
    note_inlined_halts(trace);
}

void bt_trace_note_halt(BtTrace *trace)
{
    if (trace->tape)
        trace->tape->has_gap = true;
    bt_trace_digest(trace);
    for (BtNodeId id = 0; id < trace->tree->nodes.count; id++) {
        if (trace->history[id].in_run)
            note_halt(trace, id);
    }
}
