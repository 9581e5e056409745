/* A host's vocabulary, as JSON for the tools. */
#include "ai/base/memory.h"
#include "ai/base/stored.h"
#include "ai/core/registry.h"
#include "bestiary/inspect.h"

#include <cJSON.h>

const char *const bt_role_names[] = {"action", "condition", "effect", NULL};
const char *const bt_param_kind_names[] = {"integer", "real", "flag",       "string",
                                           "choice",  "key",  "expression", "choice_set",
                                           "group",   NULL};
const char *const bt_key_use_names[] = {"reads", "writes", "clears", NULL};
const char *const bt_value_kind_names[] = {"unset", "boolean", "number", "text",
                                           "place", "route",   "entity", NULL};
const char *const bt_outlook_names[] = {"fail", "succeed_free", "succeed_spending",
                                        "run",  "spend",        NULL};
const char *const bt_habit_names[] = {"seldom_fails", "approaches", "needs_reach", NULL};

// Each of these leaves out what is as it would be anyway.

static void put_text(cJSON *object, const char *name, const char *text)
{
    if (text)
        cJSON_AddStringToObject(object, name, text);
}

static void put_number(cJSON *object, const char *name, double number)
{
    if (number != 0)
        cJSON_AddNumberToObject(object, name, number);
}

static void put_flag(cJSON *object, const char *name, bool flag)
{
    if (flag)
        cJSON_AddTrueToObject(object, name);
}

static void put_words(cJSON *object, const char *name, const char *const *words)
{
    cJSON *list = words ? cJSON_AddArrayToObject(object, name) : NULL;
    for (; list && *words; words++)
        cJSON_AddItemToArray(list, cJSON_CreateString(*words));
}

static void put_set(cJSON *object, const char *name, unsigned bits, const char *const *names)
{
    cJSON *list = bits ? cJSON_AddArrayToObject(object, name) : NULL;
    for (int i = 0; list && names[i]; i++) {
        if (bits >> i & 1)
            cJSON_AddItemToArray(list, cJSON_CreateString(names[i]));
    }
}

static cJSON *add_entry(cJSON *list, const char *name, const char *doc)
{
    cJSON *entry = bt_must_exist(cJSON_CreateObject());
    cJSON_AddItemToArray(list, entry);
    put_text(entry, "name", name);
    put_text(entry, "doc", doc);
    return entry;
}

/* `type` is NULL for the fields of a group. */
static void put_fields(cJSON *owner, const BtNodeType *type, const BtParam *params)
{
    cJSON *list = params ? cJSON_AddArrayToObject(owner, "fields") : NULL;
    BT_EACH_PARAM (param, params) {
        cJSON *field = add_entry(list, param->name, param->doc);
        put_text(field, "kind", bt_param_kind_names[param->kind]);
        put_flag(field, "required", param->required);
        put_text(field, "default", param->fallback);
        put_number(field, "min", param->min);
        put_number(field, "max", param->max);
        put_flag(field, "constant",
                 type && param->kind <= BT_PARAM_REAL && !bt_takes_expression(type, param));
        put_words(field, "choices", param->choices);
        put_text(field, "use", param->use == BT_KEY_READS ? NULL : bt_key_use_names[param->use]);
        put_set(field, "holds", param->holds, bt_value_kind_names);
        put_fields(field, NULL, param->fields);
    }
}

static void put_nodes(cJSON *top, BtVocabulary vocabulary)
{
    BtRegistry *engine = bt_registry_create();
    cJSON *list = cJSON_AddArrayToObject(top, "nodes");
    for (int i = 0; i < vocabulary.node_count; i++) {
        const BtNodeType *type = vocabulary.nodes[i];
        if (type == bt_registry_find_node(engine, type->name) || type->role > BT_EFFECT)
            continue;
        cJSON *node = add_entry(list, type->name, type->doc);
        put_text(node, "role", bt_role_names[type->role]);
        put_flag(node, "spends_turn", type->spends_turn);
        put_set(node, "may", type->outlook_of ? 0 : type->outlook, bt_outlook_names);
        put_set(node, "habits", type->habits, bt_habit_names);
        put_text(node, "example", type->example);
        put_fields(node, type, type->params);
    }
    bt_registry_destroy(engine);
}

static void put_keys(cJSON *top, BtVocabulary vocabulary)
{
    cJSON *list = cJSON_AddArrayToObject(top, "keys");
    for (int i = 0; i < vocabulary.key_count; i++) {
        const BtHostKey *key = vocabulary.keys[i];
        cJSON *entry = add_entry(list, key->name, key->doc);
        put_set(entry, "holds", key->holds, bt_value_kind_names);
        put_words(entry, "choices", key->choices ? key->choices : key->range.texts);
        put_text(entry, "when_unset", key->when_unset);
        put_flag(entry, "clearable", key->forget != NULL);
        put_number(entry, "min", key->range.least);
        put_number(entry, "max", key->range.most);
    }
}

static void put_functions(cJSON *top, BtVocabulary vocabulary)
{
    cJSON *list = cJSON_AddArrayToObject(top, "functions");
    for (int i = 0; i < vocabulary.function_count; i++) {
        const BtFunction *function = vocabulary.functions[i];
        cJSON *entry = add_entry(list, function->name, function->doc);
        put_number(entry, "min_arguments", function->min_arguments);
        put_number(entry, "max_arguments", function->max_arguments);
        put_set(entry, "takes", function->takes, bt_value_kind_names);
        put_set(entry, "takes_second", function->takes_second, bt_value_kind_names);
        put_set(entry, "gives", function->gives, bt_value_kind_names);
        put_words(entry, "choices", function->choices);
        put_words(entry, "results", function->results ? function->results : function->range.texts);
        put_number(entry, "min", function->range.least);
        put_number(entry, "max", function->range.most);
    }
}

char *bt_vocabulary_to_json(const BtRegistry *registry, const char *const *host_fields)
{
    const BtVocabulary vocabulary = bt_registry_vocabulary(registry);
    cJSON *top = bt_must_exist(cJSON_CreateObject());
    put_nodes(top, vocabulary);
    put_keys(top, vocabulary);
    put_functions(top, vocabulary);
    cJSON *groups = cJSON_AddArrayToObject(top, "groups");
    for (int i = 0; i < vocabulary.group_count; i++)
        put_set(add_entry(groups, vocabulary.groups[i]->name, vocabulary.groups[i]->doc), "holds",
                vocabulary.groups[i]->holds, bt_value_kind_names);
    put_flag(top, "cells", registry->hooks.is_walkable != NULL);
    put_flag(top, "shown_keys", registry->hooks.shown_key != NULL);
    put_words(top, "file_fields", host_fields);
    return bt_print_cjson(top);
}
