/* Why one node ran, or did not. */
#include "ai/core/tick.h"
#include "ai/explain/outline.h"
#include "ai/explain/reasons.h"
#include "ai/nodes/machine.h"

static BtVerdict judge(BtText *out, const BtAgent *agent, const BtNode *node);

static BtVerdict blame(BtText *out, const BtAgent *agent, BtCause cause, const char *before,
                       const BtNode *culprit)
{
    bt_text_add(out, before);
    bt_mention_node(out, agent->tree, culprit->id);
    return (BtVerdict){cause, culprit->id};
}

static BtVerdict judge_finished(BtText *out, const BtAgent *agent, const BtNode *node)
{
    const BtReport report = bt_trace_report(agent->trace, node->id);
    const char *parent = bt_parent_of(agent->tree, node)->type->name;
    if (report.event == BT_EVENT_NONE)
        bt_text_format(out, "it had finished earlier in this run of its %s", parent);
    else
        bt_text_format(out, "it had %s on turn %d, and its %s does not go back to it in one run",
                       report.event == BT_EVENT_SUCCEEDED ? "succeeded" : "failed", report.turn,
                       parent);
    return (BtVerdict){BT_CAUSE_ALREADY_FINISHED, node->id};
}

/* The first child at which a sequence or a detector stopped in the latest tick. */
static const BtNode *stopping_child(const BtAgent *agent, const BtNode *parent,
                                    bool stops_at_running)
{
    BT_EACH_CHILD (child, agent->tree, parent) {
        const BtReport report = bt_trace_report(agent->trace, child->id);
        const bool waits = report.is_fresh && report.event != BT_EVENT_SUCCEEDED &&
                           report.event != BT_EVENT_HALTED;
        if (bt_has_just_failed(agent, child) || (stops_at_running && waits))
            return child;
    }
    return NULL;
}

static BtVerdict judge_step(BtText *out, const BtAgent *agent, const BtNode *parent,
                            const BtNode *node)
{
    const BtOrder order = parent->type->rules->order;
    const BtNode *stop = stopping_child(agent, parent, order != BT_ORDER_TOGETHER);
    const BtReport own = bt_trace_report(agent->trace, node->id);
    const bool ran_in_this_run = own.event != BT_EVENT_NONE && own.event != BT_EVENT_HALTED &&
                                 own.turn >= bt_trace_report(agent->trace, parent->id).since;
    if (!stop && own.event == BT_EVENT_HALTED && own.is_fresh)
        return blame(out, agent, BT_CAUSE_OUTRANKED, "its parent finished without it: ", parent);
    if (!stop ||
        (order == BT_ORDER_SHUFFLE ? ran_in_this_run : stop > node && own.event != BT_EVENT_HALTED))
        return judge_finished(out, agent, node);
    if (!bt_has_just_failed(agent, stop))
        return blame(out, agent, BT_CAUSE_EARLIER_STEP_RUNNING, "it waits for an earlier step, ",
                     stop);
    const BtVerdict verdict = blame(out, agent, BT_CAUSE_EARLIER_STEP_FAILED,
                                    stop < node ? "an earlier step, " : "another step, ", stop);
    bt_text_add(out, ", failed, as ");
    bt_give_failure(out, agent, stop);
    return verdict;
}

static BtVerdict judge_priority(BtText *out, const BtAgent *agent, const BtNode *winner,
                                const BtNode *node)
{
    if (!winner || winner > node)
        return judge_finished(out, agent, node);
    return blame(out, agent, BT_CAUSE_OUTRANKED, "it was outranked by ", winner);
}

static void give_weight(BtText *out, const BtAgent *agent, const BtNode *node)
{
    bt_text_add(out, "its weight");
    if (node->weight && agent->tree->terms.items[node->weight].op != BT_OP_CONSTANT) {
        bt_text_add(out, ", ");
        bt_describe_expression(out, agent->tree, node->weight);
        bt_text_add(out, ",");
    }
    const double weight = bt_traced_weight(agent, node);
    if (weight > 0)
        bt_text_format(out, " was %.4g", weight);
    else
        bt_text_add(out, " was not above 0");
}

static BtVerdict judge_draw(BtText *out, const BtAgent *agent, const BtNode *winner,
                            const BtNode *node)
{
    if (bt_traced_weight(agent, node) <= 0) {
        bt_text_add(out, "it could not be drawn: ");
        give_weight(out, agent, node);
        return (BtVerdict){BT_CAUSE_NOT_DRAWN, node->id};
    }
    if (!winner || bt_has_mark(agent->mind, BT_MARK_FAILED, node->id))
        return judge_finished(out, agent, node);
    bt_text_format(out, "it was not drawn: its odds were %.3g%%, and ",
                   bt_traced_odds(agent, node));
    return blame(out, agent, BT_CAUSE_NOT_DRAWN, "the draw went to ", winner);
}

static BtVerdict judge_rank(BtText *out, const BtAgent *agent, const BtNode *winner,
                            const BtNode *node)
{
    give_weight(out, agent, node);
    const double own = bt_traced_weight(agent, node);
    if (!winner || own <= 0)
        return (BtVerdict){BT_CAUSE_LOWER_WEIGHT, node->id};
    const double best = bt_traced_weight(agent, winner);
    bt_text_format(out, ", against %.4g", best);
    const BtVerdict verdict = blame(out, agent, BT_CAUSE_LOWER_WEIGHT, " for ", winner);
    if (best == own && winner < node)
        bt_text_add(out, ", which comes first in the file");
    else if (best <= own)
        bt_text_add(out, ", which was running and so had inertia added");
    return verdict;
}

static BtVerdict judge_state(BtText *out, const BtAgent *agent, const BtNode *machine,
                             const BtNode *node)
{
    const BtMachineArgs *args = machine->args;
    const int current = ((const BtMachineState *)bt_state_of(agent, machine))->current;
    const int position = bt_child_position(agent->tree, node);
    if (current == position) {
        bt_text_add(out, "the machine has only just moved to it, and ticks it next turn");
        return (BtVerdict){BT_CAUSE_DEFERRED, machine->id};
    }
    const BtVerdict verdict =
        blame(out, agent, BT_CAUSE_ANOTHER_STATE, "the machine is in another state, ",
              bt_nth_child(agent->tree, machine, current));
    for (int i = 0; i < args->rule_count; i++) {
        const BtExpr condition = args->rules[i].condition;
        const BtNotedTerm *noted = &agent->trace->terms[condition];
        if (args->rules[i].to != position || noted->round != agent->trace->round ||
            bt_value_holds(noted->belief.value))
            continue;
        bt_text_add(out, "; it did not move here, as ");
        bt_describe_condition(out, agent, condition, BT_STYLE_FULL);
    }
    return verdict;
}

/* Why a parent that was called did not go with `node`. */
static BtVerdict judge_passed_over(BtText *out, const BtAgent *agent, const BtNode *parent,
                                   const BtNode *node)
{
    const BtNode *winner = bt_chosen_child(agent, parent);
    switch (parent->type->rules->order) {
    case BT_ORDER_PRIORITY:
        return judge_priority(out, agent, winner, node);
    case BT_ORDER_DRAW:
        return judge_draw(out, agent, winner, node);
    case BT_ORDER_RANK:
        return judge_rank(out, agent, winner, node);
    case BT_ORDER_STATE:
        return judge_state(out, agent, parent, node);
    case BT_ORDER_ONLY_CHILD:
        bt_text_format(out, "the %s above it stopped it", parent->type->name);
        if (agent->trace->history[parent->id].has_remark) {
            bt_text_add(out, ": ");
            bt_describe_remark(out, agent, parent->id, BT_STYLE_FULL);
        }
        return (BtVerdict){BT_CAUSE_FAILED, parent->id};
    default:
        return judge_step(out, agent, parent, node);
    }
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
            blame(out, agent, verdict.cause, "it lies within ", branch);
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
        return blame(out, agent, BT_CAUSE_DEFERRED,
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
