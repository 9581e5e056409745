/* Draws a tree as text, as a Graphviz graph or as a Mermaid flowchart. */

#include "ai/base/fields.h"
#include "ai/core/tree.h"
#include "ai/explain/describe.h"

#include <string.h>

typedef struct {
    const BtTree *tree;
    const BtAgent *agent; // NULL to draw the tree without a trace
    BtGraphFormat format;
    BtText out;
} Drawing;

static const char *const breaks[] = {
    [BT_GRAPH_TEXT] = "  ", [BT_GRAPH_DOT] = "\\n", [BT_GRAPH_MERMAID] = "<br>"};

static bool is_word_letter(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (unsigned char)letter >= 0x80;
}

/* Mermaid reads labels as Markdown, so a leading symbol may start a list or a rule, and a URL
 * becomes a link. An underscore inside a word is safe. */
static bool is_mermaid_markup(const char *label, const char *letter)
{
    if (letter == label)
        return !is_word_letter(*letter);
    if (*letter == '_')
        return !is_word_letter(letter[-1]) || !is_word_letter(letter[1]);
    if (*letter == '.')
        return bt_same_letter(letter[-1], 'w');
    return strchr("\"#&<>`%|\\$;:[]{}*~@", *letter) != NULL;
}

/* Appends `raw` to the drawing with escaping, and then empties `raw`. */
static void add_quoted(Drawing *drawing, BtText *raw)
{
    BtText safe = {0};
    bt_text_add_safely(&safe, bt_text_view(raw));
    for (const char *letter = bt_text_view(&safe); *letter; letter++) {
        if (drawing->format == BT_GRAPH_DOT && strchr("\"\\", *letter))
            bt_text_format(&drawing->out, "\\%c", *letter);
        else if (drawing->format == BT_GRAPH_DOT && *letter == '&')
            bt_text_add(&drawing->out, "&amp;");
        else if (drawing->format == BT_GRAPH_MERMAID && is_mermaid_markup(safe.chars, letter))
            bt_text_format(&drawing->out, "#%d;", *letter);
        else
            bt_text_add_byte(&drawing->out, *letter);
    }
    bt_text_release(&safe);
    bt_text_release(raw);
}

static void add_field(Drawing *drawing, BtField field)
{

    BtText raw = {0};
    bt_text_format(&raw, "%s ", field.param->name);
    bt_describe_field(&raw, drawing->tree, field);
    bt_text_add(&drawing->out, breaks[drawing->format]);
    add_quoted(drawing, &raw);
}

static void add_clause(Drawing *drawing, const char *word, BtExpr expression)
{
    if (expression)
        add_field(drawing, (BtField){&(BtParam){word, BT_PARAM_EXPRESSION}, &expression});
}

static void add_visit(Drawing *drawing, const BtNode *node)
{
    if (!drawing->agent || !drawing->agent->trace)
        return;
    char *visit = bt_visit_text(drawing->agent, node->id);
    BtText raw = {0};
    if (*visit) {
        bt_text_add(&drawing->out, breaks[drawing->format]);
        bt_text_format(&raw, "(%s)", visit);
        add_quoted(drawing, &raw);
    }
    bt_free(visit);
}

static void add_dot_style(Drawing *drawing, const BtNode *node)
{
    const int mark = drawing->agent ? bt_node_mark(drawing->agent, node->id) : '.';
    const char *color = mark == '>'   ? "orange"
                        : mark == '+' ? "forestgreen"
                        : mark == 'x' ? "red"
                                      : NULL;
    bt_text_add(&drawing->out, bt_is_leaf(node) ? "\", style=rounded" : "\"");
    if (color)
        bt_text_format(&drawing->out, ", color=%s, penwidth=2", color);
    bt_text_add(&drawing->out, "];\n");
}

static void add_label(Drawing *drawing, const BtNode *node)
{
    BtText raw = {0};
    if (drawing->agent)
        bt_text_format(&raw, "[%c] ", bt_node_mark(drawing->agent, node->id));
    bt_text_add(&raw, node->is_final ? "finally " : node->is_service ? "service " : "");
    if (bt_node_name(drawing->tree, node->id))
        bt_text_format(&raw, "%s: ", bt_node_name(drawing->tree, node->id));
    bt_describe_type_and_fields(&raw, drawing->tree, node->id);
    bt_text_add(&raw, drawing->tree->sources[node->id].is_off ? " (off)" : "");
    add_quoted(drawing, &raw);
    add_clause(drawing, "if", node->if_holds);
    add_clause(drawing, "while", node->while_holds);
    add_clause(drawing, "weight", node->weight);
    BT_EACH_PARAM (param, bt_params_as_child(drawing->tree, node)) {
        if (bt_node_field(drawing->tree, node->id, param->name) &&
            !bt_find_param(node->type->params, param->name))
            add_field(drawing, bt_field_as_child(node, param));
    }
    add_visit(drawing, node);
}

static void add_links(Drawing *drawing, const BtNode *node, const char *indent)
{
    const BtRules *rules = node->type->rules;
    BtLink link = {0};
    for (int i = 0; rules && rules->link && rules->link(drawing->tree, node, i, &link); i++) {
        const BtNodeId from = link.from;
        const BtNodeId to = link.to;
        if (drawing->format == BT_GRAPH_TEXT) {
            BtText raw = {0};
            bt_text_format(&raw, "%s|  %s -> %s: ", indent,
                           from == node->id ? "(any)" : bt_node_label(drawing->tree, from),
                           bt_node_label(drawing->tree, to));
            add_quoted(drawing, &raw);
        } else if (drawing->format == BT_GRAPH_DOT) {
            bt_text_format(&drawing->out, "  n%d -> n%d [style=dashed, label=\"", from, to);
        } else {
            bt_text_format(&drawing->out, "  n%d -. \"", from);
        }
        BtText label = {0};
        bt_text_add(&label, link.label);
        add_quoted(drawing, &label);
        add_clause(drawing, "if", link.condition);
        if (drawing->format == BT_GRAPH_MERMAID)
            bt_text_format(&drawing->out, "\" .-> n%d\n", to);
        else
            bt_text_add(&drawing->out, drawing->format == BT_GRAPH_DOT ? "\"];\n" : "\n");
    }
}

static void draw_as_text(Drawing *drawing, const BtNode *node, const char *indent)
{
    add_label(drawing, node);
    bt_text_add(&drawing->out, "\n");
    add_links(drawing, node, indent);
    BT_EACH_FROM (child, drawing->tree, node->id + 1, node->end) {
        const bool is_last = child->end == node->end;
        BtText deeper = {0};
        bt_text_format(&deeper, "%s%s", indent, is_last ? "   " : "|  ");
        bt_text_format(&drawing->out, "%s%s", indent, is_last ? "`- " : "+- ");
        draw_as_text(drawing, child, deeper.chars);
        bt_text_release(&deeper);
    }
}

static void draw_as_graph(Drawing *drawing)
{
    const bool is_dot = drawing->format == BT_GRAPH_DOT;
    bt_text_add(&drawing->out, is_dot ? "digraph tree {\n  rankdir=LR;\n  ordering=out;\n  node "
                                        "[shape=box, fontname=\"sans-serif\"];\n"
                                      : "flowchart LR\n");
    for (BtNodeId id = 0; id < drawing->tree->nodes.count; id++) {
        const BtNode *node = bt_node_at(drawing->tree, id);
        bt_text_format(&drawing->out,
                       is_dot             ? "  n%d [label=\""
                       : bt_is_leaf(node) ? "  n%d(\""
                                          : "  n%d[\"",
                       id);
        add_label(drawing, node);
        if (is_dot)
            add_dot_style(drawing, node);
        else
            bt_text_add(&drawing->out, bt_is_leaf(node) ? "\")\n" : "\"]\n");
        if (node->is_service)
            bt_text_format(&drawing->out,
                           is_dot ? "  n%d -> n%d [style=dotted];\n" : "  n%d -.-> n%d\n",
                           node->parent, id);
        else if (id > 0)
            bt_text_format(&drawing->out, is_dot ? "  n%d -> n%d;\n" : "  n%d --> n%d\n",
                           node->parent, id);
    }
    for (BtNodeId id = 0; id < drawing->tree->nodes.count; id++)
        add_links(drawing, bt_node_at(drawing->tree, id), "");
    bt_text_add(&drawing->out, is_dot ? "}\n" : "");
}

static char *draw(Drawing drawing)
{
    if (drawing.format == BT_GRAPH_TEXT)
        draw_as_text(&drawing, bt_node_at(drawing.tree, 0), "");
    else
        draw_as_graph(&drawing);
    return bt_text_take(&drawing.out);
}

char *bt_tree_graph(const BtTree *tree, BtGraphFormat format)
{
    return draw((Drawing){.tree = tree, .format = format});
}

char *bt_agent_graph(const BtAgent *agent, BtGraphFormat format)
{
    if (agent->trace)
        bt_trace_digest(agent->trace);
    return draw((Drawing){agent->tree, agent, .format = format});
}
