/* Generates JSON Schemas from the same declarations that the loader reads. */

#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/json_writer.h"
#include "ai/base/text.h"
#include "ai/core/registry.h"

#include "ai/base/c_locale.h"
#include "ai/core/tree.h"
#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

/* Where a field appears. Inside a node, any field may be a subtree's $parameter. */
typedef enum {
    OUTSIDE_NODES,
    WITHIN_NODE,
} Setting;

static cJSON *object_schema(const BtParam *params, Setting setting);

/* Parses JSON written with single quotes, which is easier to read in C. */
static cJSON *parse_quoted(const char *text)
{
    char *copy = bt_duplicate_text(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    cJSON *json = bt_json_parse_plain(copy, NULL);
    bt_free(copy);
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

/* Expands the placeholders "$fields" and "$choices" in the custom schema that `param` declares. */
static void fill_in(cJSON *json, const BtParam *param, Setting setting)
{
    for (cJSON *child = json->child, *next = NULL; child; child = next) {
        next = child->next;
        const char *text = cJSON_GetStringValue(child);
        if (text && strcmp(text, "$fields") == 0)
            cJSON_ReplaceItemInObjectCaseSensitive(json, child->string,
                                                   object_schema(param->fields, setting));
        else if (text && strcmp(text, "$choices") == 0)
            cJSON_ReplaceItemInObjectCaseSensitive(json, child->string,
                                                   choice_schema(param->choices));
        else
            fill_in(child, param, setting);
    }
}

/* Adds a number's limits, and a message that VS Code shows instead of the rule that failed. */
static void add_range(cJSON *schema, const BtParam *param)
{
    const double max = param->max != 0 ? param->max : BT_LARGEST;
    char *message =
        bt_format("\"%s\" must be a %s from %.10g to %.10g.", param->name,
                  param->kind == BT_PARAM_INTEGER ? "whole number" : "number", param->min, max);
    cJSON_AddNumberToObject(schema, "minimum", param->min);
    cJSON_AddNumberToObject(schema, "maximum", max);
    cJSON_AddStringToObject(schema, "errorMessage", message);
    cJSON_AddStringToObject(schema, "patternErrorMessage", message);
    bt_free(message);
}

static cJSON *kind_schema(const BtParam *param, Setting setting)
{
    static const char *const by_kind[] = {
        [BT_PARAM_INTEGER] = "{'type': 'integer'}",
        [BT_PARAM_REAL] = "{'type': 'number'}",
        [BT_PARAM_FLAG] = "{'type': 'boolean'}",
        [BT_PARAM_STRING] = "{'type': 'string'}",
        [BT_PARAM_CHOICE] = "{'is': '$choices'}",
        [BT_PARAM_KEY] = "{'type': ['string', 'array']}",
        [BT_PARAM_EXPRESSION] = "{'type': ['string', 'number', 'boolean', 'array']}",
        [BT_PARAM_CHOICE_SET] = "{'type': 'array', 'items': '$choices'}",
        [BT_PARAM_GROUP] = "{'is': '$fields'}",
        [BT_PARAM_JSON] = "{}",
    };
    const bool is_group = param->fields && !param->schema;
    cJSON *schema = parse_quoted(param->schema ? param->schema
                                               : by_kind[is_group ? BT_PARAM_GROUP : param->kind]);
    fill_in(schema, param, setting);
    cJSON *whole = cJSON_DetachItemFromObject(schema, "is");
    if (whole) {
        cJSON_Delete(schema);
        return whole;
    }
    if (param->kind == BT_PARAM_INTEGER || param->kind == BT_PARAM_REAL)
        add_range(schema, param);
    return schema;
}

/* Adds a type to the schema's `type` list, and returns false if it was already there. Editors give
 * better messages for a list of types than for a choice of schemas. */
static bool admit_type(cJSON *schema, const char *name)
{
    cJSON *types = cJSON_GetObjectItem(schema, "type");
    if (cJSON_IsString(types)) {
        types = cJSON_CreateStringArray((const char *[]){types->valuestring}, 1);
        cJSON_ReplaceItemInObject(schema, "type", types);
    }
    const cJSON *type = NULL;
    cJSON_ArrayForEach (type, types) {
        if (strcmp(type->valuestring, name) == 0)
            return false;
    }
    return types && cJSON_AddItemToArray(types, cJSON_CreateString(name));
}

/* Makes the schema accept null, because a null field counts as absent. */
static void admit_null(cJSON *schema)
{
    cJSON *choices = cJSON_GetObjectItem(schema, "enum");
    if (choices)
        cJSON_AddItemToArray(choices, cJSON_CreateNull());
    admit_type(schema, "null");
}

static cJSON *admit_parameter(cJSON *schema)
{
    if (cJSON_HasObjectItem(schema, "enum")) {
        cJSON *either = parse_quoted("{'anyOf': [{'$ref': '#/definitions/parameter'}]}");
        cJSON_InsertItemInArray(either->child, 0, schema);
        return either;
    }
    if (admit_type(schema, "string"))
        cJSON_AddStringToObject(schema, "pattern", "^\\$");
    return schema;
}

static void add_field(cJSON *object, const BtParam *param, cJSON *schema, Setting setting)
{
    if (param->required)
        cJSON_AddItemToArray(cJSON_GetObjectItem(object, "required"),
                             cJSON_CreateString(param->name));
    else
        admit_null(schema);
    if (setting == WITHIN_NODE)
        schema = admit_parameter(schema);
    cJSON_AddStringToObject(schema, "description", param->doc ? param->doc : "");
    if (param->fallback) {
        cJSON *fallback = bt_param_is_number(param) || param->kind == BT_PARAM_FLAG
                              ? bt_json_parse_plain(param->fallback, NULL)
                              : cJSON_CreateString(param->fallback);
        cJSON_AddItemToObject(schema, "default", fallback);
    }
    cJSON_AddItemToObject(cJSON_GetObjectItem(object, "properties"), param->name, schema);
}

static cJSON *object_schema(const BtParam *params, Setting setting)
{
    cJSON *object = parse_quoted(
        "{'type': 'object', 'additionalProperties': false, 'required': [], 'properties': {}}");
    BT_EACH_PARAM (param, params)
        add_field(object, param, kind_schema(param, setting), setting);
    return object;
}

static cJSON *file_schema(const char *title, const BtParam *params)
{
    cJSON *schema = object_schema(params, OUTSIDE_NODES);
    cJSON_AddStringToObject(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    cJSON_AddStringToObject(schema, "title", title);
    cJSON_AddTrueToObject(schema, "allowComments");
    cJSON_AddTrueToObject(schema, "allowTrailingCommas");
    return schema;
}

static bool is_family(const BtParam *common)
{
    return strcmp(common->name, "child") == 0 || strcmp(common->name, "children") == 0;
}

/* Parents accept `child` or `children`. Other nodes accept them only as null. */
static void add_family(cJSON *fields, const BtNodeType *type, const BtParam *common)
{
    BtParam needed = *common;
    needed.required = strcmp(common->name, "child") == 0
                          ? type->role == BT_DECORATOR && !type->rules->includes_file
                          : type->role == BT_COMPOSITE;
    if (needed.required)
        add_field(fields, &needed, kind_schema(common, WITHIN_NODE), WITHIN_NODE);
    else
        cJSON_AddItemToObject(cJSON_GetObjectItem(fields, "properties"), common->name,
                              parse_quoted("{'type': 'null', 'doNotSuggest': true, 'errorMessage': "
                                           "'This type of node does not take this field.'}"));
}

/* Adds the fields that any type of parent reads from its children. Every node must accept them all,
 * because a schema cannot tell what a node's parent is. */
static void add_fields_as_child(cJSON *fields, const BtRegistry *registry)
{
    for (int i = 0; i < registry->types.count; i++) {
        BT_EACH_PARAM (param, bt_child_fields(registry->types.items[i])) {
            BtParam optional = *param;
            optional.required = false;
            if (!cJSON_HasObjectItem(cJSON_GetObjectItem(fields, "properties"), param->name))
                add_field(fields, &optional, kind_schema(param, WITHIN_NODE), WITHIN_NODE);
        }
    }
}

static void admit_expressions(cJSON *fields, const BtNodeType *type)
{
    BT_EACH_PARAM (param, type->params) {
        cJSON *schema = cJSON_GetObjectItem(cJSON_GetObjectItem(fields, "properties"), param->name);
        if (!bt_takes_expression(type, param))
            continue;
        cJSON_DeleteItemFromObject(schema, "pattern");
        cJSON_DeleteItemFromObject(schema, "patternErrorMessage");
    }
}

/* An if/then rule that gives the fields for one node type. */
static cJSON *type_rule(const BtRegistry *registry, const BtNodeType *type)
{
    cJSON *fields = object_schema(type->params, WITHIN_NODE);
    admit_expressions(fields, type);
    BT_EACH_PARAM (param, bt_common_fields()) {
        if (is_family(param))
            add_family(fields, type, param);
        else if (!bt_find_param(type->params, param->name))
            cJSON_AddTrueToObject(cJSON_GetObjectItem(fields, "properties"), param->name);
    }
    add_fields_as_child(fields, registry);
    cJSON *rule = parse_quoted("{'if': {'type': 'object', 'required': ['type']}}");
    cJSON *properties = cJSON_AddObjectToObject(rule->child, "properties");
    cJSON_AddStringToObject(cJSON_AddObjectToObject(properties, "type"), "const", type->name);
    cJSON_AddItemToObject(rule, "then", fields);
    return rule;
}

static cJSON *type_names_schema(const BtRegistry *registry)
{
    cJSON *schema = cJSON_CreateObject();
    cJSON *names = cJSON_AddArrayToObject(schema, "enum");
    cJSON *descriptions = cJSON_AddArrayToObject(schema, "enumDescriptions");
    for (int i = 0; i < registry->types.count; i++) {
        const BtNodeType *type = registry->types.items[i];
        cJSON_AddItemToArray(names, cJSON_CreateString(type->name));
        cJSON_AddItemToArray(descriptions, cJSON_CreateString(type->doc ? type->doc : ""));
    }
    return schema;
}

static cJSON *node_schema(const BtRegistry *registry)
{
    cJSON *node = parse_quoted("{'type': ['object', 'string'], 'pattern': '^\\\\$', 'required': "
                               "[], 'properties': {}, 'allOf': []}");
    BT_EACH_PARAM (param, bt_common_fields()) {
        BtParam common = *param;
        common.required = strcmp(param->name, "type") == 0;
        if (!is_family(param))
            add_field(node, &common,
                      common.required ? type_names_schema(registry)
                                      : kind_schema(param, WITHIN_NODE),
                      WITHIN_NODE);
    }
    for (int i = 0; i < registry->types.count; i++)
        cJSON_AddItemToArray(cJSON_GetObjectItem(node, "allOf"),
                             type_rule(registry, registry->types.items[i]));
    return node;
}

/* Returns the schema as JSON text, and deletes `schema`. */
static char *schema_text(cJSON *schema)
{
    BtText text = {0};
    bt_put_parsed(&text, NULL, schema);
    cJSON_Delete(schema);
    return bt_json_lay_out(&text, BT_SCHEMA_LEVELS);
}

char *bt_file_schema(const char *title, const BtParam *params)
{
    return schema_text(title ? file_schema(title, params) : object_schema(params, OUTSIDE_NODES));
}

char *bt_tree_schema(const BtRegistry *registry, const BtParam *creature)
{
    cJSON *schema = file_schema("A Bestiary tree", bt_file_fields());
    cJSON_DeleteItemFromObject(cJSON_GetObjectItem(schema, "properties"), "creature");
    add_field(schema, &(BtParam){.name = "creature"},
              creature ? object_schema(creature, OUTSIDE_NODES) : cJSON_CreateObject(),
              OUTSIDE_NODES);
    // A file needs a root, unless it extends another.
    cJSON_AddItemToObject(schema, "if",
                          parse_quoted("{'anyOf': [{'required': ['extends'], 'properties': "
                                       "{'extends': {'type': 'string'}}}]}"));
    cJSON_AddItemToObject(
        schema, "else",
        parse_quoted(
            "{'required': ['root'], 'properties': {'root': {'type': ['object', 'string']}}}"));

    cJSON *definitions = cJSON_AddObjectToObject(schema, "definitions");
    cJSON_AddItemToObject(definitions, "parameter",
                          parse_quoted("{'type': 'string', 'pattern': '^\\\\$'}"));
    cJSON_AddItemToObject(definitions, "node", node_schema(registry));
    return schema_text(schema);
}
