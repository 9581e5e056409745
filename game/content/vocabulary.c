#include "game/content/vocabulary.h"

#include "ai/base/memory.h"
#include "ai/base/text.h"

#include <string.h>

char *describe_param(const BtNodeType *type, const BtParam *param)
{
    static const char *const kinds[] = {
        [BT_PARAM_INTEGER] = "a whole number",
        [BT_PARAM_REAL] = "a number",
        [BT_PARAM_FLAG] = "true or false",
        [BT_PARAM_STRING] = "a text",
        [BT_PARAM_CHOICE] = "one of",
        [BT_PARAM_KEY] = "a key",
        [BT_PARAM_EXPRESSION] = "an expression",
        [BT_PARAM_CHOICE_SET] = "any of",
        [BT_PARAM_GROUP] = "an object",
        [BT_PARAM_JSON] = "JSON",
    };
    if (param->takes)
        return bt_duplicate_text(param->takes);
    BtText text = {0};
    bt_text_add(
        &text,
        kinds[param->kind == BT_PARAM_JSON && param->choices ? BT_PARAM_CHOICE_SET : param->kind]);
    for (int i = 0; param->choices && param->choices[i]; i++)
        bt_text_format(&text, "%s %s", i > 0 ? "," : "", param->choices[i]);
    if (bt_param_is_number(param))
        bt_text_format(&text, " from %.10g", param->min);
    if (bt_param_is_number(param) && param->max != 0)
        bt_text_format(&text, " to %.10g", param->max);
    const bool takes_expression =
        type ? bt_takes_expression(type, param) : param->holds == BT_KINDS(BT_NUMBER);
    if (takes_expression && param->kind != BT_PARAM_EXPRESSION)
        bt_text_add(&text, ", or an expression");
    return bt_text_take(&text);
}

char *node_example(const BtNodeType *type)
{
    char *example =
        bt_format("{ `type`: `%s`%s%s }", type->name, *type->example ? ", " : "", type->example);
    for (char *quote = example; (quote = strchr(quote, '`'));)
        *quote = '"';
    return example;
}

const char *const role_headings[] = {
    [BT_COMPOSITE] = "Composites",  [BT_DECORATOR] = "Decorators", [BT_CONDITION] = "Conditions",
    [BT_EFFECT] = "Instant leaves", [BT_ACTION] = "Actions",
};
