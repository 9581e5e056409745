/* Digests a trace: reads the events that a tick recorded, and updates each node's history. Inlined
 * parents (see flow.h) record no events, so their results are worked out from their children's. */
#include "ai/core/flow.h"
#include "ai/core/trace.h"
#include "ai/core/tree.h"
#include "ai/record/tape.h"

#include <string.h>

/* A copy of the trace's fields that are needed to process each record. The compiler can keep the
 * copy in registers. */
typedef struct {
    const BtNode *nodes;
    BtHistory *history;
    BtMoment now; // the time of the record that is being processed
    int32_t activation;
    bool is_unsure; // some earlier ticks are missing from `history`
} Digest;

static Digest digest_of(const BtTrace *trace)
{
    return (Digest){trace->tree->nodes.items,
                    trace->history,
                    {trace->turn, trace->round, trace->digested},
                    trace->activation,
                    .is_unsure = trace->round == trace->unsure_round};
}

static void note_halt(const Digest *digest, BtNodeId node)
{
    digest->history[node].halted = digest->now;
    digest->history[node].in_run = false;
}

static inline void note_visit(const Digest *digest, BtNodeId node, BtEvent event)
{
    BtHistory *history = &digest->history[node];
    const BtMoment now = digest->now;
    const BtVisit last = history->latest;
    const bool is_again = last.ended.round == now.round && last.ended.turn == now.turn;
    const int32_t first_step = is_again ? last.ended.step + 1 : 0;
    if (bt_has_failed(&last) != (bt_status_of(event) == BT_FAILURE) && last.ended.round != 0)
        history->changed_on = now.turn;
    history->earlier = last;
    history->latest = (BtVisit){event, now, first_step, digest->activation};
    history->halted = (BtMoment){0};

    if (bt_event_is_result(event) && !history->in_run) {
        history->began = (BtMoment){now.turn, now.round, first_step};
        history->may_be_older = digest->is_unsure && !is_again;
    }
    if (event != BT_EVENT_DEFERRED)
        history->in_run = event == BT_EVENT_RAN;
}

/* Adds the node's visit to its history. Does the same for each inlined ancestor whose result
 * follows from this one. */
static void note_visits(const Digest *digest, const BtNode *node, BtEvent event)
{
    for (;;) {
        note_visit(digest, node->id, event);
        if (node->parent == BT_NO_NODE)
            return;
        const BtNode *parent = &digest->nodes[node->parent];
        const BtStatus status = bt_status_of(event);
        if (!parent->is_inlined || (node->end != parent->end && status == bt_onward_result(parent)))
            return;
        event = (BtEvent)parent->type->rules->becomes[status];
        node = parent;
    }
}

/* Records a halt for each inlined node that was running and has been interrupted: either the node
 * got no result in this tick, or its parent has stopped. */
static void note_inlined_halts(const Digest *digest)
{
    for (BtNodeId id = digest->nodes[0].next_inlined; id != BT_NO_NODE;
         id = digest->nodes[id].next_inlined) {
        const BtHistory *history = &digest->history[id];
        if (history->in_run && (history->latest.ended.round != digest->now.round ||
                                !digest->history[digest->nodes[id].parent].in_run))
            note_halt(digest, id);
    }
}

static void prefetch_history(const BtHistory *history)
{
    BT_PREFETCH(history);
    BT_PREFETCH(&history->in_run);
}

/* With many agents, their histories do not fit in the processor's cache. Asking for them all at
 * once is quicker than waiting for each in turn. */
static void prefetch_histories(const BtTrace *trace)
{
    const BtNode *nodes = trace->tree->nodes.items;
    for (int i = trace->digested; i < trace->count; i++)
        prefetch_history(&trace->history[trace->records[i].node]);
    for (BtNodeId id = nodes[0].next_inlined; id != BT_NO_NODE; id = nodes[id].next_inlined)
        prefetch_history(&trace->history[id]);
}

static void consider_as_decider(BtTrace *trace, const BtNode *node, BtEvent event)
{
    const bool did_something = event == BT_EVENT_SUCCEEDED || event == BT_EVENT_RAN;
    if (node->type->role != BT_CONDITION && did_something && !trace->is_spent && bt_is_leaf(node) &&
        node->service == BT_NO_NODE)
        trace->decider = node->id;
}

static void digest_record(BtTrace *trace, const Digest *digest, BtRecord record)
{
    const BtNode *node = &digest->nodes[record.node];
    const BtEvent event = record.event;
    if (event == BT_EVENT_SPENT) {
        trace->decider = node->id;
        trace->is_spent = true;
    } else if (event == BT_EVENT_HALTED) {
        note_halt(digest, node->id);
    } else if (event != BT_EVENT_REMARKED) {
        consider_as_decider(trace, node, event);
        note_visits(digest, node, event);
    }
}

/* Prepares to add a new tick to the nodes' history. If an earlier tick was never added, the history
 * may be out of date, so it is cleared. */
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
    prefetch_histories(trace);
    Digest digest = digest_of(trace);
    for (; digest.now.step < trace->count; digest.now.step++)
        digest_record(trace, &digest, trace->records[digest.now.step]);
    trace->digested = digest.now.step;
    note_inlined_halts(&digest);
}

void bt_trace_note_halt(BtTrace *trace)
{
    if (trace->tape)
        trace->tape->has_gap = true;
    bt_trace_digest(trace);
    const Digest digest = digest_of(trace);
    for (BtNodeId id = 0; id < trace->tree->nodes.count; id++) {
        if (trace->history[id].in_run)
            note_halt(&digest, id);
    }
}
