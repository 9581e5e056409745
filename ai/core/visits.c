/* Matches a node's visits with its parent's visits. */
#include "ai/core/trace.h"

#include <assert.h>

const char *const bt_event_names[] = {
    "failed", "succeeded", "ran", "if_false", "while_false", "deferred", "paused", "halted", NULL,
};

bool bt_is_in_run(const BtTrace *trace, BtMoment moment, const BtNode *node)
{
    const BtMoment began = trace->history[node->id].began;
    if (moment.round == 0 || moment.turn != began.turn)
        return moment.round != 0 && moment.turn > began.turn;
    return moment.round != began.round ? moment.round > began.round : moment.step >= began.step;
}

const BtVisit *bt_latest_visit(const BtTrace *trace, const BtNode *node)
{
    const BtVisit *latest = &trace->history[node->id].latest;
    return latest->ended.round != 0 ? latest : NULL;
}

const BtVisit *bt_visit_during(const BtTrace *trace, const BtNode *node, const BtVisit *parents)
{
    const BtHistory *history = &trace->history[node->id];
    if (!bt_was_called(parents))
        return NULL;
    if (bt_is_in_visit(history->latest.ended, parents))
        return &history->latest;
    return bt_is_in_visit(history->earlier.ended, parents) ? &history->earlier : NULL;
}

const BtVisit *bt_visit_as_child(const BtTrace *trace, const BtNode *node)
{
    return bt_visit_during(trace, node, bt_latest_visit(trace, bt_parent_of(trace->tree, node)));
}

const BtVisit *bt_current_visit(const BtTrace *trace, const BtNode *node)
{
    if (node->id > 0 && !node->is_service)
        return bt_visit_during(trace, node,
                               bt_current_visit(trace, bt_parent_of(trace->tree, node)));

    // The root's services may have run since the latest tick.
    const BtVisit *latest = bt_latest_visit(trace, node);
    const bool is_current = latest && (node->is_service ? latest->ended.turn >= trace->turn
                                                        : latest->ended.round == trace->round);
    return is_current ? latest : NULL;
}

const BtRemark *bt_remark_in(const BtTrace *trace, const BtNode *node, const BtVisit *visit)
{
    const BtRemark *remark = &trace->remarks[node->id];
    return visit && bt_is_in_visit(remark->moment, visit) ? remark : NULL;
}

static bool is_fresh(const BtTrace *trace, BtNodeId node, BtMoment moment)
{
    const BtNodeId service = bt_node_at(trace->tree, node)->service;
    if (service == BT_NO_NODE)
        return moment.round == trace->round;
    return moment.turn >= trace->turn && moment.turn == trace->history[service].latest.ended.turn;
}

BtReport bt_trace_report(const BtTrace *trace, BtNodeId node)
{
    assert(node >= 0 && node < trace->tree->nodes.count);
    const BtHistory *history = &trace->history[node];
    const bool is_halted = history->halted.round != 0;
    const BtMoment moment = is_halted ? history->halted : history->latest.ended;
    BtReport report = {BT_EVENT_NONE, .turn = moment.turn, .since = history->began.turn};
    if (moment.round != 0) {
        report.event = is_halted ? BT_EVENT_HALTED : history->latest.event;
        report.is_fresh = is_fresh(trace, node, moment);
        report.is_start = report.is_fresh && history->began.round == trace->round;
    }
    return report;
}

BtNodeId bt_trace_decider(const BtTrace *trace)
{
    return trace->decider;
}
