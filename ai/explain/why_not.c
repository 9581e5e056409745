/* Why one node ran, or did not. */
#include "ai/core/tick.h"
#include "ai/explain/outline.h"
#include "ai/explain/reasons.h"

static BtVerdict judge(BtText *out, const BtAgent *agent, const BtNode *node);

/* Why a parent that was called did not go with `node`. */
static BtVerdict judge_passed_over(BtText *out, const BtAgent *agent, const BtNode *parent,
                                   const BtNode *node)
{
    if (node->is_service) // only in a damaged save
        return bt_blame(out, agent, BT_CAUSE_ALREADY_FINISHED, "it runs once a turn, for ", parent);
    if (parent->type->rules->explain_skip)
        return parent->type->rules->explain_skip(out, agent, node);
    const BtNode *winner = bt_chosen_sibling(agent, node);
    if (winner) {
        bt_text_format(out, "its %s ", parent->type->name);
        return bt_blame(out, agent, BT_CAUSE_OUTRANKED, "went with ", winner);
    }
    bt_text_format(out, "the %s above it stopped it", parent->type->name);
    if (agent->trace->history[parent->id].has_remark) {
        bt_text_add(out, ": ");
        bt_describe_remark(out, agent, parent->id, BT_STYLE_FULL);
    }
    return (BtVerdict){BT_CAUSE_FAILED, parent->id};
}

static bool was_called(const BtAgent *agent, const BtNode *node)
{
    const BtReport report = bt_trace_report(agent->trace, node->id);
    return report.is_fresh && report.event <= BT_EVENT_RAN;
}

static BtVerdict judge_unvisited(BtText *out, const BtAgent *agent, const BtNode *node)
{
    // The decision was made at the highest node on the way down that was not called.
    const BtNode *branch = node;
    while (branch->id > 0 && !was_called(agent, bt_parent_of(agent->tree, branch)))
        branch = bt_parent_of(agent->tree, branch);
    if (branch != node) {
        BtText reason = {0};
        const BtVerdict verdict = judge(&reason, agent, branch);
        if (verdict.cause != BT_CAUSE_NOT_TICKED) {
            bt_blame(out, agent, verdict.cause, "it lies within ", branch);
            bt_text_add(out, ": ");
        }
        bt_text_add(out, bt_text_view(&reason));
        bt_text_release(&reason);
        return verdict;
    }
    if (node->id > 0)
        return judge_passed_over(out, agent, bt_parent_of(agent->tree, node), node);
    bt_text_add(out, "the tree was not ticked");
    return (BtVerdict){BT_CAUSE_NOT_TICKED, 0};
}

static BtVerdict judge_ran(BtText *out, const BtAgent *agent, const BtNode *node, BtReport report)
{
    if (report.event == BT_EVENT_SUCCEEDED)
        bt_text_add(out, "it succeeded");
    else
        bt_text_format(out, "it has been running since turn %d", report.since);
    BtText grounds = {0};
    bt_give_grounds(&grounds, agent, node);
    BtText remark = {0};
    bt_describe_remark(&remark, agent, node->id, BT_STYLE_FULL);
    bt_add_clause(&grounds, &remark);
    if (grounds.length > 0)
        bt_text_format(out, ": %s", grounds.chars);
    bt_text_release(&grounds);
    return (BtVerdict){BT_CAUSE_RAN, node->id};
}

static BtVerdict judge(BtText *out, const BtAgent *agent, const BtNode *node)
{
    const BtReport report = bt_trace_report(agent->trace, node->id);
    if (node->is_off) {
        bt_text_add(out, agent->tree->sources[node->id].is_off
                             ? "it is switched off"
                             : "all that it could do is switched off");
        return (BtVerdict){BT_CAUSE_DETACHED, node->id};
    }
    if (!report.is_fresh && bt_is_detached(agent, node->id)) {
        bt_text_format(out, "it was detached on turn %d", bt_detached_on(agent, node));
        return (BtVerdict){BT_CAUSE_DETACHED, node->id};
    }
    if (!report.is_fresh)
        return judge_unvisited(out, agent, node);
    switch (report.event) {
    case BT_EVENT_SUCCEEDED:
    case BT_EVENT_RAN:
        return judge_ran(out, agent, node, report);
    case BT_EVENT_HALTED:
        bt_text_add(out, "it was interrupted: ");
        return judge_unvisited(out, agent, node);
    case BT_EVENT_DEFERRED:
    case BT_EVENT_PAUSED:
        if (agent->trace->decider == BT_NO_NODE) // only in a damaged save
            return (BtVerdict){BT_CAUSE_DEFERRED, node->id};
        return bt_blame(out, agent, BT_CAUSE_DEFERRED,
                        "it was deferred, since the turn had been spent by ",
                        bt_node_at(agent->tree, agent->trace->decider));
    default:
        bt_text_add(out, report.event == BT_EVENT_FAILED ? "it failed, as "
                                                         : "its condition was false: ");
        return bt_give_failure(out, agent, node);
    }
}

char *bt_explain_node(const BtAgent *agent, BtNodeId node, BtVerdict *verdict)
{
    BtText out = {0};
    BtVerdict found = {BT_CAUSE_NOT_TICKED, 0};
    if (node == BT_NO_NODE) {
        bt_text_add(&out, "there is no such node");
    } else if (agent->trace) {
        bt_trace_digest(agent->trace);
        found = judge(&out, agent, bt_node_at(agent->tree, node));
    } else {
        bt_text_add(&out, "it has no trace");
    }
    if (verdict)
        *verdict = found;
    return bt_text_take(&out);
}
