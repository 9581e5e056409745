#include "ai/load/scope.h"

#include "ai/base/diagnostics.h"
#include "ai/base/suggest.h"
#include "ai/base/token.h"

#include <string.h>

enum {
    MAX_PARAMETERS = 100,
    MAX_WORK = 16 * 1024 * 1024,
    WORK_PER_VALUE = 16,
};

static void report_unknown_parameter(BtLoader *loader, const BtScope *scope, const char *name,
                                     BtPosition where)
{
    BtSuggestion suggestion = bt_suggestion_for(name);
    BT_EACH_JSON (param, scope->params)
        bt_suggestion_offer(&suggestion, param->name);
    if (suggestion.best)
        bt_report_unknown(loader->diagnostics, where, "parameter", &suggestion);
    else
        bt_error(loader->diagnostics, where, "no parameter \"%s\" in the \"params\" of %s", name,
                 scope->file->path);
}

static bool is_given(const BtJson *value)
{
    return value && value->type != BT_JSON_NULL;
}

void bt_check_parameters(BtLoader *loader, const BtScope *scope, const BtJson *use)
{
    if (scope->params && scope->params->count > MAX_PARAMETERS) {
        bt_error(loader->diagnostics, scope->params->at, "a file may have at most %d parameters",
                 MAX_PARAMETERS);
        loader->gave_up = true;
    }
    BT_EACH_JSON (given, scope->with.json) {
        if (!bt_loader_charge(loader, given))
            return;
        if (!bt_json_item(scope->params, given->name))
            report_unknown_parameter(loader, scope, given->name, given->name_at);
    }
    BT_EACH_JSON (param, scope->params) {
        if (!bt_loader_charge(loader, param))
            return;
        if (is_given(param) || scope->with.is_unknown ||
            is_given(bt_json_item(scope->with.json, param->name)))
            continue;
        if (use)
            bt_error(loader->diagnostics, use->at,
                     "%s needs the parameter \"%s\"; give it in \"with\"", scope->file->path,
                     param->name);
        else if (!loader->options->without_params)
            bt_error(loader->diagnostics, param->name_at,
                     "\"%s\" is a required parameter, so this file works only as a subtree",
                     param->name);
    }
}

bool bt_find_parameter(BtLoader *loader, const BtScope *scope, const char *name, BtPosition where,
                       BtScoped *value)
{
    *value = (BtScoped){.is_unknown = true};
    const BtJson *param = bt_json_item(scope->params, name);
    if (!param) {
        report_unknown_parameter(loader, scope, name, where);
        return false;
    }
    const BtJson *given = bt_json_item(scope->with.json, name);
    if (is_given(given)) {
        *value = (BtScoped){.json = given, .scope = scope->with.scope};
    } else if (is_given(param)) {
        // A default value cannot use parameters, so a parameter cannot refer to itself.
        BtScope *bare = bt_arena_allocate(&loader->scratch, 1, sizeof *bare);
        *bare = (BtScope){.file = scope->file, .outer = scope->outer, .depth = scope->depth};
        *value = (BtScoped){.json = param, .scope = bare};
    }
    return true;
}

/* Whether the whole value is a single "$name". $ is an ordinary character in "$5", and in a file
 * that has no parameters. "$foe.hp" counts only if a parameter is named "foe.hp"; otherwise it is
 * later parsed as an expression. */
static bool is_parameter(BtScoped value)
{
    const char *text = value.json->text;
    if (!text || !value.scope->params || text[0] != '$' || (text[1] >= '0' && text[1] <= '9'))
        return false;
    const BtToken token = bt_token_next(text);
    return token.length > 1 && !text[token.length] &&
           (!strchr(text, '.') || bt_json_item(value.scope->params, text + 1));
}

BtScoped bt_resolve(BtLoader *loader, BtScoped value)
{
    while (value.json && is_parameter(value))
        bt_find_parameter(loader, value.scope, value.json->text + 1, value.json->at, &value);
    return value;
}

BtScoped bt_scoped_field(BtLoader *loader, BtScoped object, const char *name)
{
    return bt_resolve(loader,
                      (BtScoped){.json = bt_json_field(object.json, name), .scope = object.scope});
}

bool bt_loader_charge(BtLoader *loader, const BtJson *json)
{
    loader->work +=
        (long long)(json->count + 1) * WORK_PER_VALUE + (json->first ? 1 : json->source_length);
    if (loader->work > MAX_WORK && !loader->gave_up) {
        bt_error(loader->diagnostics, json->at,
                 "with its subtrees and parameters filled in, the tree passes the limit of 16 MiB");
        loader->gave_up = true;
    }
    if (bt_diagnostics_are_full(loader->diagnostics) &&
        bt_diagnostics_errors(loader->diagnostics) > 0)
        loader->gave_up = true;
    return !loader->gave_up;
}

bool bt_loader_charge_file(BtLoader *loader, const BtDocument *file)
{
    loader->work += (long long)file->value_count * WORK_PER_VALUE + (long long)strlen(file->text);
    return bt_loader_charge(loader, file->root);
}
