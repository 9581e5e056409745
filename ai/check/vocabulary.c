/* Writes a host's vocabulary (its node types, keys, functions and groups) as JSON for the tools. */
#include "ai/base/json_writer.h"
#include "ai/core/registry.h"
#include <bestiary/tools.h>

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

// Each put function omits a field that has its default value.

static void put_text(BtText *out, const char *name, const char *text)
{
    if (text)
        bt_put_text(out, name, text);
}

static void put_number(BtText *out, const char *name, double number)
{
    if (number != 0)
        bt_put_number(out, name, number);
}

static void put_flag(BtText *out, const char *name, bool flag)
{
    if (flag)
        bt_put_flag(out, name, true);
}

static void put_words(BtText *out, const char *name, const char *const *words)
{
    if (!words)
        return;
    bt_put_open(out, name, '[');
    for (; *words; words++)
        bt_put_text(out, NULL, *words);
    bt_put_close(out, ']');
}

static void put_set(BtText *out, const char *name, unsigned bits, const char *const *names)
{
    if (bits == 0)
        return;
    bt_put_open(out, name, '[');
    for (int i = 0; names[i]; i++) {
        if (bits >> i & 1)
            bt_put_text(out, NULL, names[i]);
    }
    bt_put_close(out, ']');
}

static void open_entry(BtText *out, const char *name, const char *doc)
{
    bt_put_open(out, NULL, '{');
    put_text(out, "name", name);
    put_text(out, "doc", doc);
}

/* `type` is the node type that owns `params`, or NULL if they are nested inside another field. */
static void put_fields(BtText *out, const BtNodeType *type, const BtParam *params)
{
    if (!params)
        return;
    bt_put_open(out, "fields", '[');
    BT_EACH_PARAM (param, params) {
        open_entry(out, param->name, param->doc);
        put_text(out, "kind", bt_param_kind_names[param->kind]);
        put_flag(out, "required", param->required);
        put_text(out, "default", param->fallback);
        put_number(out, "min", param->min);
        put_number(out, "max", param->max);
        put_flag(out, "constant",
                 type && bt_param_is_number(param) && !bt_takes_expression(type, param));
        put_flag(out, "at_start", param->asked == BT_ASKED_AT_START);
        put_number(out, "absent", param->absent);
        put_text(out, "copies", param->copies);
        put_words(out, "choices", param->choices);
        put_text(out, "use", param->use == BT_KEY_READS ? NULL : bt_key_use_names[param->use]);
        put_set(out, "holds", param->holds, bt_value_kind_names);
        put_fields(out, NULL, param->fields);
        bt_put_close(out, '}');
    }
    bt_put_close(out, ']');
}

static void put_state(BtText *out, const BtStateField *state)
{
    if (!state)
        return;
    bt_put_open(out, "state", '[');
    for (; state->name; state++)
        bt_put_text(out, NULL, state->name);
    bt_put_close(out, ']');
}

static void put_nodes(BtText *out, BtVocabulary vocabulary)
{
    BtRegistry *engine = bt_registry_create();
    bt_put_open(out, "nodes", '[');
    for (int i = 0; i < vocabulary.node_count; i++) {
        const BtNodeType *type = vocabulary.nodes[i];
        if (type == bt_registry_find_node(engine, type->name) || !bt_type_is_leaf(type))
            continue;
        open_entry(out, type->name, type->doc);
        put_text(out, "role", bt_role_names[type->role]);
        put_flag(out, "spends_turn", type->spends_turn || type->spends_turn_if);
        put_set(out, "may", type->outlook_of ? 0 : type->outlook, bt_outlook_names);
        put_set(out, "habits", type->habits, bt_habit_names);
        put_text(out, "example", type->example);
        put_fields(out, type, type->params);
        put_state(out, type->state);
        bt_put_close(out, '}');
    }
    bt_put_close(out, ']');
    bt_registry_destroy(engine);
}

static void put_keys(BtText *out, BtVocabulary vocabulary)
{
    bt_put_open(out, "keys", '[');
    for (int i = 0; i < vocabulary.key_count; i++) {
        const BtHostKey *key = vocabulary.keys[i];
        open_entry(out, key->name, key->doc);
        put_set(out, "holds", key->holds, bt_value_kind_names);
        put_words(out, "choices", key->choices ? key->choices : key->range.texts);
        put_text(out, "when_unset", key->when_unset);
        put_text(out, "when_set", key->when_set);
        put_flag(out, "clearable", key->forget != NULL);
        put_number(out, "min", key->range.least);
        put_number(out, "max", key->range.most);
        bt_put_close(out, '}');
    }
    bt_put_close(out, ']');
}

static void put_functions(BtText *out, BtVocabulary vocabulary)
{
    bt_put_open(out, "functions", '[');
    for (int i = 0; i < vocabulary.function_count; i++) {
        const BtFunction *function = vocabulary.functions[i];
        open_entry(out, function->name, function->doc);
        put_number(out, "min_arguments", function->min_arguments);
        put_number(out, "max_arguments", function->max_arguments);
        put_set(out, "takes", function->takes, bt_value_kind_names);
        put_set(out, "takes_second", function->takes_second, bt_value_kind_names);
        put_set(out, "gives", function->gives, bt_value_kind_names);
        put_words(out, "choices", function->choices);
        put_words(out, "results", function->results ? function->results : function->range.texts);
        put_number(out, "min", function->range.least);
        put_number(out, "max", function->range.most);
        bt_put_close(out, '}');
    }
    bt_put_close(out, ']');
}

static void put_groups(BtText *out, BtVocabulary vocabulary)
{
    bt_put_open(out, "groups", '[');
    for (int i = 0; i < vocabulary.group_count; i++) {
        open_entry(out, vocabulary.groups[i]->name, vocabulary.groups[i]->doc);
        put_set(out, "holds", vocabulary.groups[i]->holds, bt_value_kind_names);
        bt_put_close(out, '}');
    }
    bt_put_close(out, ']');
}

static void put_sources(BtText *out, const BtSourceName *source)
{
    if (!source)
        return;
    bt_put_open(out, "sources", '[');
    for (; source->name; source++) {
        open_entry(out, source->name, NULL);
        put_text(out, "phrase", source->phrase);
        put_flag(out, "unsets", source->unsets);
        put_flag(out, "routine", source->is_routine);
        bt_put_close(out, '}');
    }
    bt_put_close(out, ']');
}

char *bt_vocabulary_to_json(const BtRegistry *registry, const char *const *host_fields)
{
    const BtVocabulary vocabulary = bt_registry_vocabulary(registry);
    BtText out = {0};
    bt_put_open(&out, NULL, '{');
    put_nodes(&out, vocabulary);
    put_keys(&out, vocabulary);
    put_functions(&out, vocabulary);
    put_groups(&out, vocabulary);
    put_flag(&out, "cells", registry->hooks.is_walkable != NULL);
    put_flag(&out, "tables", registry->hooks.tables != NULL);
    put_flag(&out, "shown_keys", registry->hooks.shown_key != NULL);
    put_words(&out, "file_fields", host_fields);
    put_sources(&out, registry->hooks.sources);
    put_text(&out, "time_unit", registry->hooks.time_unit);
    put_number(&out, "turns_per_unit", registry->hooks.turns_per_unit);
    bt_put_close(&out, '}');
    return bt_json_lay_out(&out, 2);
}
