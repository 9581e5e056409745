/* The short text that a debug view shows beside each node. */
#include "ai/core/tick.h"
#include "ai/explain/describe.h"
#include "ai/explain/wording.h"

#include <math.h>

static void describe_visit(BtText *out, const BtAgent *agent, const BtNode *node)
{
    const BtReport report = bt_trace_report(agent->trace, node->id);
    if (node->is_off) {
        bt_text_add(out, "off");
    } else if (bt_is_detached(agent, node->id)) {
        bt_text_format(out, "detached %s", bt_when_text(agent, bt_detached_on(agent, node)).text);
    } else if (report.event == BT_EVENT_HALTED) {
        bt_text_format(out, "interrupted %s", bt_when_text(agent, report.turn).text);
    } else if (!report.is_fresh || bt_describe_remark(out, agent, node, BT_STYLE_COLUMN)) {
        return;
    } else if (report.event == BT_EVENT_IF_FALSE) {
        bt_describe_condition(out, agent, node->if_holds, BT_STYLE_COLUMN);
    } else if (report.event == BT_EVENT_WHILE_FALSE) {
        bt_describe_condition(out, agent, node->while_holds, BT_STYLE_COLUMN);
    } else if (report.event == BT_EVENT_DEFERRED || report.event == BT_EVENT_PAUSED) {
        bt_text_add(out, "next turn");
    } else if (report.event == BT_EVENT_RAN && report.since < report.turn &&
               (bt_node_name(agent->tree, node->id) || bt_is_leaf(node))) {
        const BtRegistry *registry = agent->tree->registry;
        const int32_t this_turn =
            bt_turns_per_unit(registry) == 0; // count the current turn, except on a real-time clock
        bt_text_add(out, bt_duration_text(registry, report.turn - report.since + this_turn).text);
    }
}

char *bt_visit_text(const BtAgent *agent, BtNodeId node)
{
    BtText text = {0};
    describe_visit(&text, agent, bt_node_at(agent->tree, node));
    return bt_text_take(&text);
}

double bt_node_share(const BtAgent *agent, BtNodeId node)
{
    const BtNode *child = bt_node_at(agent->tree, node);
    const BtNode *parent = bt_ruler_of(agent->tree, child);
    if (!parent || !parent->type->rules->weigh || bt_is_detached(agent, node) ||
        !bt_was_called(bt_current_visit(agent->trace, parent)))
        return -1;
    double most = 0;
    BT_EACH_CHILD (sibling, agent->tree, parent)
        most = fmax(most, parent->type->rules->weigh(agent, sibling));
    const double weight = parent->type->rules->weigh(agent, child);
    return most > 0 ? weight / most : weight;
}

bool bt_node_arrow(const BtAgent *agent, BtNodeId node, int index, BtArrow *arrow)
{
    const BtNode *parent = bt_node_at(agent->tree, node);
    const BtRules *rules = parent->type->rules;
    BtLink link = {0};
    if (!rules || !rules->link || !rules->link(agent->tree, parent, index, &link))
        return false;
    BtText label = {0};
    bt_text_add(&label, link.condition && link.is_asked_always ? "" : link.label);
    if (link.condition) {
        bt_text_separate(&label, " ");
        bt_text_add(&label, "if ");
        bt_text_add_owned(&label, bt_expression_text(agent->tree, link.condition));
    }
    *arrow = (BtArrow){link.from, link.to, bt_text_take(&label),
                       rules->link_taken(agent, parent) == index};
    return true;
}

char *bt_rating_text(const BtAgent *agent, BtNodeId node)
{
    const BtNode *child = bt_node_at(agent->tree, node);
    const BtNode *parent = bt_ruler_of(agent->tree, child);
    BtText text = {0};
    if (parent && parent->type->rules->rate && !bt_is_detached(agent, node) &&
        bt_was_called(bt_current_visit(agent->trace, parent)))
        parent->type->rules->rate(&text, agent, child);
    return bt_text_take(&text);
}
