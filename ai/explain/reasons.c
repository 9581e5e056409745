#include "ai/explain/reasons.h"

#include "ai/core/trace.h"
#include "ai/explain/outline.h"

#include <assert.h>
#include <string.h>

bool bt_has_just_failed(const BtAgent *agent, const BtNode *node)
{
    const BtReport report = bt_trace_report(agent->trace, node->id);
    return report.is_fresh &&
           (report.event == BT_EVENT_FAILED || report.event == BT_EVENT_IF_FALSE ||
            report.event == BT_EVENT_WHILE_FALSE);
}

const BtNode *bt_chosen_sibling(const BtAgent *agent, const BtNode *node)
{
    const BtNode *chosen = NULL;
    BT_EACH_CHILD (child, agent->tree, bt_parent_of(agent->tree, node)) {
        const BtReport report = bt_trace_report(agent->trace, child->id);
        if (!report.is_fresh || report.event == BT_EVENT_HALTED || bt_has_just_failed(agent, child))
            continue;
        if (bt_contains(child, agent->trace->decider))
            return child;
        if (!chosen)
            chosen = child;
    }
    return chosen;
}

/* Why a decorator failed though its child did not. */
static void give_converted_success(BtText *out, const BtAgent *agent, const BtNode *node)
{
    if (!bt_is_leaf(bt_first_child(node)) ||
        !bt_describe_remark(out, agent, node->first_child, BT_STYLE_FULL)) {
        bt_mention_node(out, agent->tree, node->first_child);
        bt_text_format(out, " succeeded, which %s turns into failure", node->type->name);
    }
}

/* Of several children that failed, the one that got furthest says most. */
static const BtNode *telling_failure(const BtAgent *agent, const BtNode *parent)
{
    const BtNode *telling = NULL;
    BT_EACH_CHILD (child, agent->tree, parent) {
        if (!bt_has_just_failed(agent, child))
            continue;
        if (!telling || bt_trace_report(agent->trace, child->id).event == BT_EVENT_FAILED)
            telling = child;
    }
    return telling;
}

BtNodeId bt_failure_origin(const BtAgent *agent, BtNodeId node)
{
    const BtHistory *history = &agent->trace->history[node];
    const BtNode *child = history->event == BT_EVENT_FAILED && !history->has_remark
                              ? telling_failure(agent, bt_node_at(agent->tree, node))
                              : NULL;
    return child ? bt_failure_origin(agent, child->id) : node;
}

BtVerdict bt_give_failure(BtText *out, const BtAgent *agent, const BtNode *node)
{
    assert(agent->trace->digested == agent->trace->count);
    node = bt_node_at(agent->tree, bt_failure_origin(agent, node->id));
    const BtEvent event = bt_trace_report(agent->trace, node->id).event;
    if (event == BT_EVENT_IF_FALSE || event == BT_EVENT_WHILE_FALSE) {
        const BtExpr condition = event == BT_EVENT_IF_FALSE ? node->if_holds : node->while_holds;
        bt_describe_condition(out, agent, condition, BT_STYLE_FULL);
        return (BtVerdict){BT_CAUSE_CONDITION_FALSE, node->id};
    }
    const BtVerdict own = {bt_is_guard(node) ? BT_CAUSE_CONDITION_FALSE : BT_CAUSE_FAILED,
                           node->id};
    if (bt_describe_remark(out, agent, node->id, BT_STYLE_FULL))
        return own;
    if (bt_is_leaf(node)) {
        bt_mention_node(out, agent->tree, node->id);
        bt_text_add(out, " failed");
    } else if (node->type->role == BT_DECORATOR) {
        give_converted_success(out, agent, node);
    } else {
        const char *exhausted = node->type->rules->exhausted;
        bt_text_add(out, exhausted ? exhausted : "no child was left that could succeed");
    }
    return own;
}

void bt_add_clause(BtText *out, BtText *clause)
{
    if (clause->length > 0 && !strstr(bt_text_view(out), clause->chars)) {
        bt_text_separate(out, ", and ");
        bt_text_add(out, clause->chars);
    }
    bt_text_release(clause);
}

void bt_give_condition(BtText *out, const BtAgent *agent, BtExpr condition, int32_t asked_on)
{
    if (!condition || agent->trace->terms[condition].round == 0)
        return;
    BtText clause = {0};
    bt_describe_condition(&clause, agent, condition, BT_STYLE_FULL);
    const bool is_old = agent->trace->terms[condition].round != agent->trace->round;
    if (is_old && !strstr(bt_text_view(&clause), " on turn "))
        bt_text_format(&clause, " on turn %d", asked_on);
    bt_add_clause(out, &clause);
}

void bt_give_grounds(BtText *out, const BtAgent *agent, const BtNode *node)
{
    const BtNode *parent = bt_ruler_of(agent->tree, node);
    if (parent && parent->type->rules->explain_choice)
        parent->type->rules->explain_choice(out, agent, node);
    const BtReport report = bt_trace_report(agent->trace, node->id);
    bt_give_condition(out, agent, node->if_holds, report.since);
    bt_give_condition(out, agent, node->while_holds, report.turn);
}

BtVerdict bt_blame(BtText *out, const BtAgent *agent, BtCause cause, const char *before,
                   const BtNode *culprit)
{
    bt_text_add(out, before);
    bt_mention_node(out, agent->tree, culprit->id);
    return (BtVerdict){cause, culprit->id};
}

BtVerdict bt_judge_finished(BtText *out, const BtAgent *agent, const BtNode *node)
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

BtVerdict bt_blame_step(BtText *out, const BtAgent *agent, const BtNode *node, const BtNode *stop)
{
    if (!bt_has_just_failed(agent, stop))
        return bt_blame(out, agent, BT_CAUSE_EARLIER_STEP_RUNNING, "it waits for an earlier step, ",
                        stop);
    const BtVerdict verdict = bt_blame(out, agent, BT_CAUSE_EARLIER_STEP_FAILED,
                                       stop < node ? "an earlier step, " : "another step, ", stop);
    bt_text_add(out, ", failed, as ");
    bt_give_failure(out, agent, stop);
    return verdict;
}

BtVerdict bt_judge_stopped(BtText *out, const BtAgent *agent, const BtNode *node,
                           const BtNode *stop)
{
    const BtReport own = bt_trace_report(agent->trace, node->id);
    if (!stop && own.event == BT_EVENT_HALTED && own.is_fresh)
        return bt_blame(out, agent, BT_CAUSE_OUTRANKED,
                        "its parent finished without it: ", bt_parent_of(agent->tree, node));
    if (!stop || (stop > node && own.event != BT_EVENT_HALTED))
        return bt_judge_finished(out, agent, node);
    return bt_blame_step(out, agent, node, stop);
}
