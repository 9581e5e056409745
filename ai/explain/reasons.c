#include "ai/explain/reasons.h"

#include "ai/core/trace.h"
#include "ai/explain/outline.h"
#include "ai/nodes/machine.h"

#include <string.h>

bool bt_has_just_failed(const BtAgent *agent, const BtNode *node)
{
    const BtReport report = bt_trace_report(agent->trace, node->id);
    return report.is_fresh &&
           (report.event == BT_EVENT_FAILED || report.event == BT_EVENT_IF_FALSE ||
            report.event == BT_EVENT_WHILE_FALSE);
}

const BtNode *bt_chosen_child(const BtAgent *agent, const BtNode *parent)
{
    const BtNode *chosen = NULL;
    BT_EACH_CHILD (child, agent->tree, parent) {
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

double bt_traced_weight(const BtAgent *agent, const BtNode *child)
{
    if (!child->weight || !bt_parent_of(agent->tree, child)->type->rules->reads_weights)
        return 1;
    const BtTerm *term = &agent->tree->terms.items[child->weight];
    const BtValue weight = term->op == BT_OP_CONSTANT
                               ? term->constant
                               : agent->trace->terms[child->weight].belief.value;
    return weight.kind == BT_NUMBER && weight.number > 0 ? weight.number : 0;
}

double bt_traced_odds(const BtAgent *agent, const BtNode *child)
{
    double total = 0;
    BT_EACH_CHILD (sibling, agent->tree, bt_parent_of(agent->tree, child)) {
        if (sibling == child || !bt_is_detached(agent, sibling->id))
            total += bt_traced_weight(agent, sibling);
    }
    return total > 0 ? bt_traced_weight(agent, child) / total * 100 : 0;
}

/* Why a decorator failed though its child did not. */
static void give_converted_success(BtText *out, const BtAgent *agent, const BtNode *node)
{
    if (!bt_is_leaf(node + 1) || !bt_describe_remark(out, agent, node->id + 1, BT_STYLE_FULL)) {
        bt_mention_node(out, agent->tree, node->id + 1);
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
        bt_text_add(out, node->type->rules->reads_weights
                             ? "no child was left with a weight above 0"
                             : "no child was left that could succeed");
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

static void give_condition(BtText *out, const BtAgent *agent, BtExpr condition, int32_t asked_on)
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

/* The conditions that come before `step` in a sequence, all of which it needed. */
static void give_guards(BtText *out, const BtAgent *agent, const BtNode *sequence,
                        const BtNode *step)
{
    BT_EACH_CHILD (sibling, agent->tree, sequence) {
        if (sibling == step)
            return;
        if (!bt_is_guard(sibling) ||
            bt_trace_report(agent->trace, sibling->id).event != BT_EVENT_SUCCEEDED)
            continue;
        const BtNodeId question = sibling->end - 1;
        BtText clause = {0};
        if (!bt_describe_remark(&clause, agent, question, BT_STYLE_FULL)) {
            bt_mention_node(&clause, agent->tree, question);
            const bool held = bt_trace_report(agent->trace, question).event == BT_EVENT_SUCCEEDED;
            bt_text_add(&clause, held ? " held" : " did not hold");
        }
        bt_add_clause(out, &clause);
    }
}

/* The transition that led to `state` in the latest tick, if one did. */
static void give_transition(BtText *out, const BtAgent *agent, const BtNode *machine,
                            const BtNode *state)
{
    const BtMachineArgs *args = machine->args;
    const int position = bt_child_position(agent->tree, state);
    for (int i = 0; i < args->rule_count; i++) {
        const BtExpr condition = args->rules[i].condition;
        const BtNotedTerm *noted = &agent->trace->terms[condition];
        if (args->rules[i].to == position && noted->round == agent->trace->round &&
            bt_value_holds(noted->belief.value))
            give_condition(out, agent, condition, agent->trace->turn);
    }
}

static void give_choice(BtText *out, const BtAgent *agent, const BtNode *parent,
                        const BtNode *child)
{
    BtText clause = {0};
    switch (parent->type->rules->order) {
    case BT_ORDER_STEPS:
        give_guards(out, agent, parent, child);
        break;
    case BT_ORDER_DRAW:
        bt_mention_node(&clause, agent->tree, child->id);
        bt_text_format(&clause, " was drawn, with odds of %.3g%%", bt_traced_odds(agent, child));
        break;
    case BT_ORDER_RANK:
        bt_mention_node(&clause, agent->tree, child->id);
        bt_text_format(&clause, " was the best that could run, with a weight of %.4g",
                       bt_traced_weight(agent, child));
        break;
    case BT_ORDER_STATE:
        give_transition(out, agent, parent, child);
        bt_text_add(&clause, "its state was ");
        bt_mention_node(&clause, agent->tree, child->id);
        break;
    default:
        break;
    }
    bt_add_clause(out, &clause);
}

void bt_give_grounds(BtText *out, const BtAgent *agent, const BtNode *node)
{
    const BtNode *parent = bt_parent_of(agent->tree, node);
    if (parent)
        give_choice(out, agent, parent, node);
    const BtReport report = bt_trace_report(agent->trace, node->id);
    give_condition(out, agent, node->if_holds, report.since);
    give_condition(out, agent, node->while_holds, report.turn);
}
