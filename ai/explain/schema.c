#include "ai/explain/schema.h"

#include "ai/load/loader.h"

#include <stdlib.h>
#include <string.h>

static cJSON *object_schema(const BtParam *params);

/* JSON in C is easier to read with single quotes. */
static cJSON *parse_quoted(const char *text)
{
    char *copy = bt_duplicate_text(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    cJSON *json = cJSON_Parse(copy);
    free(copy);
    return json;
}

static cJSON *choice_schema(const char *const *choices)
{
    cJSON *schema = cJSON_CreateObject();
    cJSON *names = cJSON_AddArrayToObject(schema, "enum");
    for (; *choices; choices++)
        cJSON_AddItemToArray(names, cJSON_CreateString(*choices));
    return schema;
}

/* A declaration's own schema may say "$fields" or "$choices" for those of the declaration. */
static void fill_in(cJSON *json, const BtParam *param)
{
    for (cJSON *child = json->child, *next = NULL; child; child = next) {
        next = child->next;
        const char *text = cJSON_GetStringValue(child);
        if (text && strcmp(text, "$fields") == 0)
            cJSON_ReplaceItemInObjectCaseSensitive(json, child->string,
                                                   object_schema(param->fields));
        else if (text && strcmp(text, "$choices") == 0)
            cJSON_ReplaceItemInObjectCaseSensitive(json, child->string,
                                                   choice_schema(param->choices));
        else
            fill_in(child, param);
    }
}

static cJSON *kind_schema(const BtParam *param)
{
    static const char *const by_kind[] = {
        [BT_PARAM_INTEGER] = "{'type': 'integer'}",
        [BT_PARAM_REAL] = "{'type': 'number'}",
        [BT_PARAM_FLAG] = "{'type': 'boolean'}",
        [BT_PARAM_STRING] = "{'type': 'string'}",
        [BT_PARAM_CHOICE] = "{'is': '$choices'}",
        [BT_PARAM_KEY] = "{'type': 'string'}",
        [BT_PARAM_EXPRESSION] = "{'type': ['string', 'number', 'boolean', 'array']}",
        [BT_PARAM_CHOICE_SET] = "{'type': 'array', 'items': '$choices'}",
        [BT_PARAM_GROUP] = "{'is': '$fields'}",
        [BT_PARAM_JSON] = "{}",
    };
    const bool is_group = param->fields && !param->schema;
    cJSON *schema = parse_quoted(param->schema ? param->schema
                                               : by_kind[is_group ? BT_PARAM_GROUP : param->kind]);
    fill_in(schema, param);
    cJSON *whole = cJSON_DetachItemFromObject(schema, "is");
    if (whole) {
        cJSON_Delete(schema);
        return whole;
    }
    if (param->kind == BT_PARAM_INTEGER || param->kind == BT_PARAM_REAL) {
        cJSON_AddNumberToObject(schema, "minimum", param->min);
        cJSON_AddNumberToObject(schema, "maximum", param->max != 0 ? param->max : BT_LARGEST);
    }
    return schema;
}

static void add_property(cJSON *object, const BtParam *param, bool takes_parameter)
{
    cJSON *schema = kind_schema(param);
    if (takes_parameter && param->kind != BT_PARAM_STRING && param->kind != BT_PARAM_KEY &&
        param->kind != BT_PARAM_EXPRESSION) {
        cJSON *either = parse_quoted("{'anyOf': [{'$ref': '#/definitions/parameter'}]}");
        cJSON_AddItemToArray(either->child, schema);
        schema = either;
    }
    cJSON_AddStringToObject(schema, "description", param->doc ? param->doc : "");
    if (param->fallback) {
        cJSON *fallback = param->kind <= BT_PARAM_FLAG ? cJSON_Parse(param->fallback)
                                                       : cJSON_CreateString(param->fallback);
        cJSON_AddItemToObject(schema, "default", fallback);
    }
    cJSON_AddItemToObject(cJSON_GetObjectItem(object, "properties"), param->name, schema);
    if (param->required)
        cJSON_AddItemToArray(cJSON_GetObjectItem(object, "required"),
                             cJSON_CreateString(param->name));
}

static cJSON *object_schema(const BtParam *params)
{
    cJSON *object = parse_quoted(
        "{'type': 'object', 'additionalProperties': false, 'required': [], 'properties': {}}");
    BT_EACH_PARAM (param, params)
        add_property(object, param, false);
    return object;
}

cJSON *bt_file_schema(const char *title, const BtParam *params)
{
    cJSON *schema = object_schema(params);
    cJSON_AddStringToObject(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    cJSON_AddStringToObject(schema, "title", title);
    cJSON_AddTrueToObject(schema, "allowComments");
    cJSON_AddTrueToObject(schema, "allowTrailingCommas");
    return schema;
}

static bool suits(const BtNodeType *type, const BtParam *common)
{
    if (strcmp(common->name, "child") == 0)
        return type->role == BT_DECORATOR && !type->rules->includes_file;
    return strcmp(common->name, "children") != 0 || type->role == BT_COMPOSITE;
}

/* If a node's type is this one, then these are its fields. */
static cJSON *type_rule(const BtNodeType *type)
{
    cJSON *fields = object_schema(NULL);
    BT_EACH_PARAM (param, type->params)
        add_property(fields, param, true);
    BT_EACH_PARAM (param, bt_common_params) {
        if (!suits(type, param))
            continue;
        cJSON_AddTrueToObject(cJSON_GetObjectItem(fields, "properties"), param->name);
        if (strncmp(param->name, "child", strlen("child")) == 0)
            cJSON_AddItemToArray(cJSON_GetObjectItem(fields, "required"),
                                 cJSON_CreateString(param->name));
    }
    char *test = bt_format(
        "{'if': {'type': 'object', 'required': ['type'], 'properties': {'type': {'const': '%s'}}}}",
        type->name);
    cJSON *rule = parse_quoted(test);
    free(test);
    cJSON_AddItemToObject(rule, "then", fields);
    return rule;
}

static cJSON *node_schema(const BtRegistry *registry)
{
    cJSON *node = parse_quoted("{'type': ['object', 'string'], 'pattern': '^\\\\$', 'required': "
                               "['type'], 'properties': {}, 'allOf': []}");
    BT_EACH_PARAM (param, bt_common_params)
        add_property(node, param, strcmp(param->name, "children") == 0);
    cJSON *type = cJSON_GetObjectItem(cJSON_GetObjectItem(node, "properties"), "type");
    cJSON *names = cJSON_AddArrayToObject(type, "enum");
    cJSON *descriptions = cJSON_AddArrayToObject(type, "enumDescriptions");
    for (int i = 0; i < registry->types.count; i++) {
        const BtNodeType *known = registry->types.items[i];
        cJSON_AddItemToArray(names, cJSON_CreateString(known->name));
        cJSON_AddItemToArray(descriptions, cJSON_CreateString(known->doc ? known->doc : ""));
        cJSON_AddItemToArray(cJSON_GetObjectItem(node, "allOf"), type_rule(known));
    }
    return node;
}

cJSON *bt_tree_schema(const BtRegistry *registry, const BtParam *creature)
{
    cJSON *schema = bt_file_schema("A Bestiary tree", bt_file_params);
    cJSON_ReplaceItemInObject(cJSON_GetObjectItem(schema, "properties"), "creature",
                              object_schema(creature));
    cJSON *definitions = cJSON_AddObjectToObject(schema, "definitions");
    cJSON_AddItemToObject(definitions, "parameter",
                          parse_quoted("{'type': 'string', 'pattern': '^\\\\$'}"));
    cJSON_AddItemToObject(definitions, "node", node_schema(registry));
    return schema;
}
