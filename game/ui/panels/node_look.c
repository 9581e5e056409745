#include "game/ui/panels/node_look.h"

#include "ai/base/text.h"
#include "game/ui/term/lines.h"

#include <stdlib.h>
#include <string.h>

bool is_idle_subtree(const BtAgent *agent, BtNodeId node, BtNodeId asked)
{
    return strcmp(bt_node_type(agent->tree, node)->name, "subtree") == 0 &&
           !standing_of(agent, node).is_live && !node_lies_within(agent->tree, asked, node);
}

bool node_lies_within(const BtTree *tree, BtNodeId node, BtNodeId branch)
{
    return node >= branch && node < bt_node_end(tree, branch);
}

Standing standing_of(const BtAgent *agent, BtNodeId node)
{
    const BtReport report = bt_trace_report(agent->trace, node);
    const bool has_decided = node_lies_within(agent->tree, bt_trace_decider(agent->trace), node);
    if (bt_is_detached(agent, node))
        return (Standing){'-', INK_BLUE, has_decided};
    if (report.is_fresh ? report.event == BT_EVENT_RAN : bt_is_running(agent, node))
        return (Standing){'>', INK_YELLOW, true};
    if (report.event == BT_EVENT_HALTED)
        return (Standing){'!', INK_MAGENTA, false};
    if (!report.is_fresh) {
        const BtNodeId parent = bt_node_parent(agent->tree, node);
        const bool is_step_done = report.event == BT_EVENT_SUCCEEDED && parent != BT_NO_NODE &&
                                  bt_is_running(agent, parent) &&
                                  report.turn >= bt_trace_report(agent->trace, parent).since;
        return (Standing){is_step_done || bt_has_succeeded(agent, node) ? '+' : '.', INK_FAINT,
                          false};
    }
    if (report.event == BT_EVENT_DEFERRED || report.event == BT_EVENT_PAUSED)
        return (Standing){'.', INK_GRAY, false};
    return report.event == BT_EVENT_SUCCEEDED ? (Standing){'+', INK_GREEN, has_decided}
                                              : (Standing){'x', INK_RED, has_decided};
}

Style label_style(Standing standing)
{
    return (Style){standing.is_live ? INK_PLAIN : INK_GRAY, .is_bold = standing.is_live};
}

char *node_title(const BtTree *tree, BtNodeId node)
{
    BtText title = {0};
    bt_text_add(&title, bt_node_sign(tree, node, !has_unicode()));
    bt_text_separate(&title, " ");
    bt_text_add(&title, bt_node_is_service(tree, node) ? "~" : "");
    const BtJson *file = bt_node_name(tree, node) ? NULL : bt_node_field(tree, node, "file");
    bt_text_add_owned(&title, file && file->text ? bt_duplicate_text(file->text)
                                                 : bt_node_text(tree, node));
    return bt_text_take(&title);
}

char *node_condition(const BtTree *tree, BtNodeId node)
{
    static const char *const fields[] = {"if", "while"};
    BtText text = {0};
    for (int i = 0; i < BT_COUNT(fields); i++) {
        const BtJson *condition = bt_node_field(tree, node, fields[i]);
        if (!condition)
            continue;
        bt_text_separate(&text, ", ");
        bt_text_format(&text, "%s ", fields[i]);
        bt_text_add_owned(&text, condition->text ? bt_duplicate_text(condition->text)
                                                 : bt_json_print(condition));
    }
    return bt_text_take(&text);
}

char *node_outcome(const BtAgent *agent, BtNodeId node, bool is_folded)
{
    char *visit = bt_visit_text(agent, node);
    if (!*visit && is_folded && standing_of(agent, node).mark == 'x') {
        free(visit);
        visit = bt_visit_text(agent, bt_failure_origin(agent, node));
    }
    BtText out = {0};
    bt_text_add_owned(&out, bt_rating_text(agent, node));
    if (*visit)
        bt_text_separate(&out, "; ");
    bt_text_add_owned(&out, visit);
    return bt_text_take(&out);
}

BtNodeId deciding_branch(const BtAgent *agent)
{
    const BtNodeId decider = agent->trace ? bt_trace_decider(agent->trace) : BT_NO_NODE;
    BtNodeId branch = decider == BT_NO_NODE ? 0 : decider;
    for (BtNodeId node = branch; node > 0; node = bt_node_parent(agent->tree, node)) {
        if (bt_node_name(agent->tree, node))
            branch = node;
    }
    return branch;
}
