#include "game/ui/debugger/node_look.h"

#include "ai/base/memory.h"
#include "ai/base/text.h"
#include "game/ui/term/lines.h"

#include <stdlib.h>

bool is_shut_subtree(const BtTree *tree, BtNodeId node, BtNodeId asked)
{
    return node > 0 && bt_type_includes_file(bt_node_type(tree, node)) &&
           (asked == node || !node_lies_within(tree, asked, node));
}

BtNodeId shown_node(const BtTree *tree, BtNodeId node, BtNodeId asked)
{
    BtNodeId shown = node;
    for (; node > 0; node = bt_node_parent(tree, node)) {
        if (is_shut_subtree(tree, node, asked))
            shown = node;
    }
    return shown;
}

bool node_lies_within(const BtTree *tree, BtNodeId node, BtNodeId branch)
{
    return node >= branch && node < bt_node_end(tree, branch);
}

Standing standing_of(const BtAgent *agent, BtNodeId node)
{
    const char mark = bt_node_mark(agent, node);
    const bool has_decided = node_lies_within(agent->tree, bt_trace_decider(agent->trace), node);
    if (mark == '-')
        return (Standing){mark, INK_BLUE, has_decided};
    if (mark == '>' || mark == '!')
        return (Standing){mark, mark == '>' ? INK_GREEN : INK_MAGENTA, mark == '>'};
    if (!bt_trace_report(agent->trace, node).is_fresh)
        return (Standing){mark, INK_FAINT, false};
    if (mark == '.')
        return (Standing){mark, INK_GRAY, false};
    return (Standing){mark, mark == '+' ? INK_GREEN : INK_RED, has_decided};
}

const char *standing_sign(Standing standing)
{
    switch (standing.mark) {
    case '+':
        return "✓";
    case 'x':
        return "✗";
    case '>':
        return "▶";
    case '!':
        return "!";
    case '-':
        return "-";
    default:
        return "·";
    }
}

Style label_style(Standing standing)
{
    return (Style){standing.is_live ? INK_PLAIN : INK_GRAY, .is_bold = standing.is_live};
}

char *node_title(const BtTree *tree, BtNodeId node)
{
    BtText title = {0};
    bt_text_add(&title, bt_node_sign(tree, node, !canvas_has_unicode()));
    bt_text_separate(&title, " ");
    bt_text_add(&title, bt_node_is_final(tree, node)     ? "finally "
                        : bt_node_is_service(tree, node) ? "~"
                                                         : "");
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
    const Standing standing = standing_of(agent, node);
    const BtNodeId decider = bt_trace_decider(agent->trace);
    const bool hides_action = is_folded && decider != node && standing.is_live &&
                              node_lies_within(agent->tree, decider, node);
    char *visit = bt_visit_text(agent, hides_action ? decider : node);
    if (!*visit && is_folded && standing.mark == 'x') {
        free(visit);
        visit = bt_visit_text(agent, bt_failure_origin(agent, node));
    }
    BtText out = {0};
    bt_text_add_owned(&out, bt_rating_text(agent, node));
    if (hides_action) {
        bt_text_separate(&out, "; ");
        bt_text_add_owned(&out, bt_node_text(agent->tree, decider));
    }
    if (*visit)
        bt_text_separate(&out, hides_action ? ", " : "; ");
    bt_text_add_owned(&out, visit);
    return bt_text_take(&out);
}

BtNodeId deciding_branch(BtAgent agent)
{
    const BtTree *tree = agent.tree;
    const BtNodeId decider = agent.trace ? bt_trace_decider(agent.trace) : BT_NO_NODE;
    BtNodeId branch = decider == BT_NO_NODE ? 0 : decider;
    for (BtNodeId node = branch; node > 0; node = bt_node_parent(tree, node)) {
        if (bt_node_name(tree, node))
            branch = node;
    }
    return branch;
}

Ink branch_ink(const char *branch)
{
    static const Ink inks[] = {INK_CYAN, INK_GREEN, INK_MAGENTA, INK_ORANGE, INK_BLUE, INK_YELLOW};
    return inks[bt_symbol(branch) % (uint64_t)BT_COUNT(inks)];
}
