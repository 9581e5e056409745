#include "ai/explain/describe.h"

static void describe_words(BtText *out, const BtJson *list)
{
    if (list && list->text)
        bt_text_add(out, list->text);
    BT_EACH_JSON (item, list)
        bt_text_format(out, "%s%s", item == list->first ? "" : ", ",
                       item->text ? item->text : "...");
}

void bt_describe_field(BtText *out, const BtTree *tree, BtField field)
{
    if (field.formula) {
        bt_describe_expression(out, tree, field.formula);
        return;
    }
    switch (field.param->kind) {
    case BT_PARAM_INTEGER:
        bt_text_format(out, "%d", bt_field_index(field));
        break;
    case BT_PARAM_REAL:
        bt_text_format(out, "%.10g", *(const double *)field.value);
        break;
    case BT_PARAM_FLAG:
        bt_text_add(out, *(const bool *)field.value ? "true" : "false");
        break;
    case BT_PARAM_STRING:
        bt_text_add(out,
                    *(const char *const *)field.value ? *(const char *const *)field.value : "");
        break;
    case BT_PARAM_CHOICE:
        bt_text_add(out,
                    bt_field_index(field) < 0 ? "" : field.param->choices[bt_field_index(field)]);
        break;
    case BT_PARAM_KEY:
        bt_text_add(out, bt_key_name(tree, bt_field_index(field)));
        break;
    case BT_PARAM_EXPRESSION:
        bt_describe_expression(out, tree, bt_field_index(field));
        break;
    case BT_PARAM_JSON:
        describe_words(out, *(const BtJson *const *)field.value);
        break;
    default:
        break;
    }
}

/* Whether a short description of the node includes this field. The main fields are the first one
 * and any that are required. */
static bool is_main_field(const BtTree *tree, const BtNode *node, const BtParam *param)
{
    if (param->kind == BT_PARAM_JSON) // a list of words, such as a goal
        return param->required && param == node->type->params;
    if (param->kind == BT_PARAM_CHOICE_SET || param->kind == BT_PARAM_GROUP ||
        param->kind == BT_PARAM_FLAG)
        return false;
    if (param->required)
        return true;
    const bool has_default_key = param->kind == BT_PARAM_KEY && param->fallback;
    return param == node->type->params &&
           (has_default_key || bt_node_field(tree, node->id, param->name));
}

void bt_describe_node(BtText *out, const BtTree *tree, BtNodeId node)
{
    if (bt_node_name(tree, node))
        bt_text_add(out, bt_node_name(tree, node));
    else
        bt_describe_type_and_fields(out, tree, node);
}

char *bt_node_text(const BtTree *tree, BtNodeId node)
{
    BtText text = {0};
    bt_describe_node(&text, tree, node);
    return bt_text_take(&text);
}

void bt_describe_type_and_fields(BtText *out, const BtTree *tree, BtNodeId node)
{
    bt_text_add(out, bt_node_type(tree, node)->name);
    const BtNode *subject = bt_node_at(tree, node);
    bool follows_key = false;
    BT_EACH_PARAM (param, subject->type->params) {
        if (!is_main_field(tree, subject, param))
            continue;
        const char *quote = "";
        if (follows_key && param->kind == BT_PARAM_EXPRESSION)
            bt_text_add(out, " =");
        else if (follows_key && param->kind == BT_PARAM_STRING) // as in "pick prey from enemies"
            bt_text_format(out, " %s", param->name);
        else if (param->kind == BT_PARAM_STRING && bt_is_leaf(subject))
            quote = "'";
        bt_text_format(out, " %s", quote);
        bt_describe_field(out, tree, bt_own_field(subject, param));
        bt_text_add(out, quote);
        follows_key = param->use == BT_KEY_WRITES;
    }
}

void bt_mention_node(BtText *out, const BtTree *tree, BtNodeId node)
{
    // An unnamed decorator or subtree is described by what it wraps.
    BtNodeId inner = node;
    while (!bt_node_name(tree, inner) && bt_node_type(tree, inner)->role == BT_DECORATOR)
        inner = bt_node_at(tree, inner)->first_child;
    if (!bt_node_name(tree, inner) && bt_node_type(tree, inner)->role == BT_COMPOSITE) {
        bt_text_format(out, "the %s on line %d", bt_node_label(tree, inner),
                       bt_node_position(tree, inner).line);
        return;
    }
    bt_text_add(out, "\"");
    bt_describe_node(out, tree, inner);
    bt_text_add(out, "\"");
}
