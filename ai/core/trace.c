#include "ai/core/trace.h"

#include "ai/core/tree.h"
#include "ai/expr/evaluate.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A visit leaves at most four records, and a turn seldom visits a node more than twice. Loops
 * nested many deep can pass this; the tick is then unharmed, and the trace lacks its last records.
 */
enum {
    RECORDS_PER_NODE = 8,
    SPARE_RECORDS = 64,
};

BtTrace *bt_trace_create(const BtTree *tree)
{
    BtTrace *trace = bt_allocate(1, sizeof *trace);
    trace->tree = tree;
    trace->capacity = tree->nodes.count * RECORDS_PER_NODE + SPARE_RECORDS;
    trace->records = bt_allocate(trace->capacity, sizeof *trace->records);
    trace->remarks = bt_allocate(tree->nodes.count, sizeof *trace->remarks);
    trace->terms = bt_allocate(tree->terms.count, sizeof *trace->terms);
    trace->reads = bt_allocate(tree->keys.count, sizeof *trace->reads);
    trace->cells = bt_allocate(tree->sheet_cells, sizeof *trace->cells);
    trace->sheet_rows = bt_allocate(tree->nodes.count, sizeof *trace->sheet_rows);
    trace->history = bt_allocate(tree->nodes.count, sizeof *trace->history);
    for (int i = 0; i < tree->nodes.count; i++)
        trace->history[i].event = BT_EVENT_NONE;
    trace->decider = BT_NO_NODE;
    return trace;
}

BtTrace *bt_trace_copy(const BtTrace *trace)
{
    const BtTree *tree = trace->tree;
    BtTrace *copy = bt_duplicate(trace, 1, sizeof *trace);
    copy->records = bt_duplicate(trace->records, trace->capacity, sizeof *trace->records);
    copy->remarks = bt_duplicate(trace->remarks, tree->nodes.count, sizeof *trace->remarks);
    copy->terms = bt_duplicate(trace->terms, tree->terms.count, sizeof *trace->terms);
    copy->reads = bt_duplicate(trace->reads, tree->keys.count, sizeof *trace->reads);
    copy->cells = bt_duplicate(trace->cells, tree->sheet_cells, sizeof *trace->cells);
    copy->sheet_rows =
        bt_duplicate(trace->sheet_rows, tree->nodes.count, sizeof *trace->sheet_rows);
    copy->history = bt_duplicate(trace->history, tree->nodes.count, sizeof *trace->history);
    return copy;
}

void bt_trace_destroy(BtTrace *trace)
{
    if (!trace)
        return;
    free(trace->records);
    free(trace->remarks);
    free(trace->terms);
    free(trace->reads);
    free(trace->cells);
    free(trace->sheet_rows);
    free(trace->history);
    free(trace);
}

size_t bt_trace_size(const BtTrace *trace)
{
    const BtTree *tree = trace->tree;
    return sizeof *trace + (size_t)trace->capacity * sizeof(BtRecord) +
           (size_t)tree->nodes.count * (sizeof(BtRemark) + sizeof(BtHistory) + sizeof(int)) +
           (size_t)tree->sheet_cells * sizeof(BtValue) +
           (size_t)tree->terms.count * sizeof(BtNotedTerm) +
           (size_t)tree->keys.count * sizeof(BtBelief);
}

const BtRecord *bt_trace_records(const BtTrace *trace, int *count)
{
    *count = trace->count;
    return trace->records;
}

/* A remark may ask what a key held, whether or not the leaf has read it. */
static void note_read_keys(const BtTick *tick)
{
    BtTick aside = *tick; // a trace must not change how much work the tick has left
    aside.frame = &(BtFrame){.work = tick->frame->work};
    BT_EACH_PARAM (param, tick->node->type->params) {
        if (param->kind == BT_PARAM_KEY && param->use == BT_KEY_READS)
            bt_read(&aside, bt_argument(tick->node, param));
    }
}

void bt_remark(const BtTick *tick, const char *text, int32_t number)
{
    BtTrace *trace = tick->agent.trace;
    if (!trace)
        return;
    if (strchr(text, '?'))
        note_read_keys(tick);
    trace->remarks[tick->node->id] = (BtRemark){text, number};
    bt_trace_add(trace, tick->node->id, BT_EVENT_REMARKED);
}

BtStatus bt_fail(const BtTick *tick, const char *reason)
{
    bt_remark(tick, reason, 0);
    return BT_FAILURE;
}

/* A service's one run stands for the whole of its turn, and the root's may have run since the
 * latest tick. */
static bool is_in_latest_visit(const BtTrace *trace, BtNodeId node)
{
    const BtHistory *history = &trace->history[node];
    const BtNodeId service = bt_node_at(trace->tree, node)->service;
    if (service == BT_NO_NODE)
        return history->round == trace->round;
    return history->turn >= trace->turn && history->turn == trace->history[service].turn;
}

BtReport bt_trace_report(const BtTrace *trace, BtNodeId node)
{
    assert(node >= 0 && node < trace->tree->nodes.count);
    const BtHistory *history = &trace->history[node];
    const bool is_fresh = history->event != BT_EVENT_NONE && is_in_latest_visit(trace, node);
    return (BtReport){
        .event = history->event,
        .is_fresh = is_fresh,
        .is_start = is_fresh && history->started_round == trace->round,
        .turn = history->turn,
        .since = history->since,
    };
}

BtNodeId bt_trace_decider(const BtTrace *trace)
{
    return trace->decider;
}
