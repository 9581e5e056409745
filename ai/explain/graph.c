/* Drawing a tree. */

#include "ai/base/fields.h"
#include "ai/core/tree.h"
#include "ai/explain/outline.h"

#include <string.h>

typedef struct {
    const BtTree *tree;
    BtGraphFormat format;
    BtText out;
} Drawing;

static bool is_word_letter(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (unsigned char)letter >= 0x80;
}

/* Mermaid reads a label as Markdown, in which a line's first sign may start a list or a rule, and
 * an address becomes a link. An underscore within a word is safe. */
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

/* Adds `raw`, and empties it. */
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
            bt_text_add_part(&drawing->out, letter, 1);
    }
    bt_text_release(&safe);
    bt_text_release(raw);
}

static void add_field(Drawing *drawing, BtField field)
{
    static const char *const breaks[] = {
        [BT_GRAPH_TEXT] = "  ", [BT_GRAPH_DOT] = "\\n", [BT_GRAPH_MERMAID] = "<br>"};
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

static void add_label(Drawing *drawing, const BtNode *node)
{
    BtText raw = {0};
    bt_text_add(&raw, node->is_service ? "service " : "");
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
            bt_text_add(&drawing->out, bt_is_leaf(node) ? "\", style=rounded];\n" : "\"];\n");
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

char *bt_tree_graph(const BtTree *tree, BtGraphFormat format)
{
    Drawing drawing = {.tree = tree, .format = format};
    if (format == BT_GRAPH_TEXT)
        draw_as_text(&drawing, bt_node_at(tree, 0), "");
    else
        draw_as_graph(&drawing);
    return bt_text_take(&drawing.out);
}
