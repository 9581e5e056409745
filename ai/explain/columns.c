/* A few words on each node, for a debug view. */
#include "ai/core/tick.h"
#include "ai/explain/wording.h"

static void describe_visit(BtText *out, const BtAgent *agent, const BtNode *node)
{
    const BtReport report = bt_trace_report(agent->trace, node->id);
    if (node->is_off) {
        bt_text_add(out, "off");
    } else if (bt_is_detached(agent, node->id)) {
        bt_text_format(out, "detached on turn %d", bt_detached_on(agent, node));
    } else if (report.event == BT_EVENT_HALTED) {
        bt_text_format(out, "interrupted on turn %d", report.turn);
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
        bt_text_format(out, "%d turns", report.turn - report.since + 1);
    }
}

char *bt_visit_text(const BtAgent *agent, BtNodeId node)
{
    BtText text = {0};
    describe_visit(&text, agent, bt_node_at(agent->tree, node));
    return bt_text_take(&text);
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
