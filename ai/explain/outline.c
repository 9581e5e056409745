#include "ai/explain/outline.h"

#include "ai/core/formulas.h"
#include "ai/core/tick.h"

#include <string.h>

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

/* The first field says most, and those that are required say the rest. */
static bool is_main_field(const BtTree *tree, const BtNode *node, const BtParam *param)
{
    if (param->kind == BT_PARAM_JSON) // a list of words, such as a goal
        return param->required && param == node->type->params;
    if (param->kind >= BT_PARAM_CHOICE_SET || param->kind == BT_PARAM_FLAG)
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
        else if (follows_key && param->kind == BT_PARAM_STRING) // pick prey from enemies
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
    // A nameless decorator or subtree is best known by what it wraps.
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

/* What a field was, in the latest visit. */
static void describe_field_then(BtText *out, const BtAgent *agent, BtField field)
{
    const BtValue asked = agent->trace->terms[field.formula].belief.value;
    if (field.formula && asked.kind == BT_NUMBER)
        bt_text_format(out, "%.10g", bt_fit_to_field(field.param, asked.number));
    else
        bt_describe_field(out, agent->tree, field);
}

/* And why. */
static void explain_field(BtText *out, const BtAgent *agent, BtField field, BtStyle style)
{
    if (field.formula)
        bt_describe_condition(out, agent, field.formula, style);
    else if (field.param->kind == BT_PARAM_KEY)
        bt_describe_belief(out, agent, bt_field_index(field),
                           &agent->trace->reads[bt_field_index(field)], style);
    else if (field.param->kind == BT_PARAM_EXPRESSION)
        bt_describe_condition(out, agent, bt_field_index(field), style);
    else
        bt_describe_field(out, agent->tree, field);
}

static void fill_blank(BtText *out, const BtAgent *agent, const BtNode *node, const char *blank,
                       int length, BtStyle style)
{
    const int32_t number = agent->trace->remarks[node->id].number;
    if (length == 1 && *blank == 'n')
        bt_text_format(out, "%d", number);
    if (length == 1 && *blank == 's' && number != 1)
        bt_text_add(out, "s");
    const bool asks_why = blank[length - 1] == '?';
    const size_t name_length = (size_t)(length - asks_why);
    BT_EACH_PARAM (param, node->type->params) {
        if (strlen(param->name) != name_length || strncmp(param->name, blank, name_length) != 0)
            continue;
        if (asks_why)
            explain_field(out, agent, bt_own_field(node, param), style);
        else
            describe_field_then(out, agent, bt_own_field(node, param));
    }
}

bool bt_describe_remark(BtText *out, const BtAgent *agent, BtNodeId node, BtStyle style)
{
    if (!agent->trace->history[node].has_remark)
        return false;
    const char *rest = agent->trace->remarks[node].text;
    const BtRules *rules = bt_node_type(agent->tree, node)->rules;
    if (rules && rules->summarize && strcmp(rest, BT_SUMMARY) == 0) {
        rules->summarize(out, agent, bt_node_at(agent->tree, node), style);
        return true;
    }
    for (const char *open; (open = strchr(rest, '{')) && strchr(open, '}');) {
        const char *close = strchr(open, '}');
        bt_text_add_part(out, rest, (int)(open - rest));
        fill_blank(out, agent, bt_node_at(agent->tree, node), open + 1, (int)(close - open - 1),
                   style);
        rest = close + 1;
    }
    bt_text_add(out, rest);
    return true;
}

static void describe_visit(BtText *out, const BtAgent *agent, BtNodeId node)
{
    const BtNode *subject = bt_node_at(agent->tree, node);
    const BtReport report = bt_trace_report(agent->trace, node);
    if (subject->is_off) {
        bt_text_add(out, "off");
    } else if (bt_is_detached(agent, node)) {
        bt_text_format(out, "detached on turn %d", bt_detached_on(agent, subject));
    } else if (report.event == BT_EVENT_HALTED) {
        bt_text_format(out, "interrupted on turn %d", report.turn);
    } else if (!report.is_fresh || bt_describe_remark(out, agent, node, BT_STYLE_BRIEF)) {
        return;
    } else if (report.event == BT_EVENT_IF_FALSE) {
        bt_describe_condition(out, agent, subject->if_holds, BT_STYLE_BRIEF);
    } else if (report.event == BT_EVENT_WHILE_FALSE) {
        bt_describe_condition(out, agent, subject->while_holds, BT_STYLE_BRIEF);
    } else if (report.event == BT_EVENT_DEFERRED || report.event == BT_EVENT_PAUSED) {
        bt_text_add(out, "next turn");
    } else if (report.event == BT_EVENT_RAN && report.since < report.turn &&
               (bt_node_name(agent->tree, node) || bt_is_leaf(subject))) {
        bt_text_format(out, "%d turns", report.turn - report.since + 1);
    }
}

char *bt_visit_text(const BtAgent *agent, BtNodeId node)
{
    BtText text = {0};
    describe_visit(&text, agent, node);
    return bt_text_take(&text);
}

char *bt_rating_text(const BtAgent *agent, BtNodeId node)
{
    const BtNode *child = bt_node_at(agent->tree, node);
    const BtNode *parent = bt_ruler_of(agent->tree, child);
    BtText text = {0};
    if (parent && parent->type->rules->rate && !bt_is_detached(agent, node)) {
        const BtReport report = bt_trace_report(agent->trace, parent->id);
        if (report.is_fresh && report.event <= BT_EVENT_RAN)
            parent->type->rules->rate(&text, agent, child);
    }
    return bt_text_take(&text);
}
