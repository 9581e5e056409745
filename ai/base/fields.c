#include "ai/base/fields.h"

#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "ai/base/suggest.h"
#include "ai/base/values.h"

#include <math.h>

const BtParam *bt_find_param(const BtParam *params, const char *name)
{
    BT_EACH_PARAM (param, params) {
        if (bt_same_word(name, param->name))
            return param;
    }
    return NULL;
}

const BtParam *bt_find_param_among(const BtParam *const *tables, const char *name)
{
    const BtParam *param = NULL;
    for (; *tables && !param; tables++)
        param = bt_find_param(*tables, name);
    return param;
}

static void offer_params(BtSuggestion *suggestion, BtText *names, const BtParam *params)
{
    BT_EACH_PARAM (param, params) {
        bt_suggestion_offer(suggestion, param->name);
        bt_text_separate(names, ", ");
        bt_text_add(names, param->name);
    }
}

static void report_unknown_field(const BtJson *field, const BtParam *const *tables,
                                 const char *owner, BtDiagnostics *diagnostics)
{
    BtSuggestion suggestion = bt_suggestion_for(field->name);
    BtText names = {0};
    for (; *tables; tables++)
        offer_params(&suggestion, &names, *tables);
    if (suggestion.best)
        bt_error(diagnostics, field->name_at, "%s has no field \"%s\"; did you mean \"%s\"?", owner,
                 field->name, suggestion.best);
    else
        bt_error(diagnostics, field->name_at, "%s has no field \"%s\"; it has: %s", owner,
                 field->name, bt_text_view(&names));
    bt_text_release(&names);
}

void bt_fields_check(const BtJson *object, const BtParam *const *tables, const char *owner,
                     BtDiagnostics *diagnostics)
{
    BT_EACH_JSON (field, object) {
        const BtParam *param = bt_find_param_among(tables, field->name);
        if (!param) {
            report_unknown_field(field, tables, owner, diagnostics);
        } else if (field->type != BT_JSON_NULL && bt_json_field(object, param->name) != field) {
            bt_error(diagnostics, field->name_at,
                     "duplicate field \"%s\": letter case and spaces make no difference",
                     param->name);
        }
        if (bt_diagnostics_are_full(diagnostics))
            return;
    }
}

static double read_number(const BtParam *param, const BtJson *value, BtDiagnostics *diagnostics)
{
    const double max = param->max != 0 ? param->max : BT_LARGEST;
    const bool is_whole = param->kind == BT_PARAM_INTEGER;
    const char *wanted = is_whole ? "a whole number" : "a number";
    double number = 0;
    if (value->type == BT_JSON_STRING && !bt_json_to_number(value, &number))
        bt_error(diagnostics, value->at, "\"%s\" must be %s, not \"%s\"", param->name, wanted,
                 value->text);
    else if (!bt_json_to_number(value, &number))
        bt_error(diagnostics, value->at, "\"%s\" must be %s, not %s", param->name, wanted,
                 bt_json_type_name(value->type));
    else if (is_whole && number != floor(number))
        bt_error(diagnostics, value->at, "\"%s\" must be a whole number, not %.10g", param->name,
                 number);
    else if (number < param->min)
        bt_error(diagnostics, value->at, "\"%s\" must be at least %.10g, not %.10g", param->name,
                 param->min, number);
    else if (number > max)
        bt_error(diagnostics, value->at, "\"%s\" must be at most %.10g, not %.10g", param->name,
                 max, number);
    else
        return number;
    return param->min;
}

static bool read_flag(const BtParam *param, const BtJson *value, BtDiagnostics *diagnostics)
{
    if (value->type == BT_JSON_BOOLEAN)
        return value->truth;
    if (value->text && (bt_same_word(value->text, "true") || bt_same_word(value->text, "false")))
        return bt_same_word(value->text, "true");
    bt_error(diagnostics, value->at, "\"%s\" must be true or false", param->name);
    return false;
}

static const char *read_text(const BtParam *param, const BtJson *value, BtDiagnostics *diagnostics)
{
    if (value->type == BT_JSON_STRING)
        return value->text;
    bt_error(diagnostics, value->at, "\"%s\" must be a text in double quotes, not %s", param->name,
             bt_json_type_name(value->type));
    return "";
}

int bt_json_to_choice(const BtJson *json, const char *const *choices, const char *what,
                      BtDiagnostics *diagnostics)
{
    for (int i = 0; json->text && choices[i]; i++) {
        if (bt_same_word(json->text, choices[i]))
            return i;
    }
    char *names = bt_list_choices(choices, json->text);
    if (json->text)
        bt_error(diagnostics, json->at, "\"%s\" cannot be \"%s\"; it takes %s", what, json->text,
                 names);
    else
        bt_error(diagnostics, json->at, "\"%s\" takes %s", what, names);
    bt_free(names);
    return -1;
}

static uint32_t choice_bit(const BtParam *param, const BtJson *value, BtDiagnostics *diagnostics)
{
    const int choice = bt_json_to_choice(value, param->choices, param->name, diagnostics);
    return choice < 0 ? 0 : UINT32_C(1) << choice;
}

static uint32_t read_choice_set(const BtParam *param, const BtJson *value,
                                BtDiagnostics *diagnostics)
{
    if (value->type != BT_JSON_ARRAY)
        return choice_bit(param, value, diagnostics);
    uint32_t set = 0;
    BT_EACH_JSON (item, value)
        set |= choice_bit(param, item, diagnostics);
    return set;
}

static void read_group(const BtParam *param, const BtJson *value, void *out,
                       BtDiagnostics *diagnostics)
{
    char *owner = bt_format("\"%s\"", param->name);
    bt_fields_read(value, param->fields, owner, out, diagnostics);
    bt_free(owner);
}

void bt_field_read(const BtParam *param, const BtJson *value, void *out, BtDiagnostics *diagnostics)
{
    void *place = (char *)out + param->offset;
    const BtJson fallback = {
        .type = BT_JSON_STRING, .text = param->fallback, .at = {.path = param->name}};
    if (!value && param->fallback)
        value = &fallback;
    if (param->kind == BT_PARAM_GROUP)
        read_group(param, value, place, diagnostics);
    else if (param->kind == BT_PARAM_INTEGER)
        *(int32_t *)place = value ? (int32_t)read_number(param, value, diagnostics) : param->absent;
    else if (param->kind == BT_PARAM_CHOICE)
        *(int *)place = value ? bt_json_to_choice(value, param->choices, param->name, diagnostics)
                              : param->absent;
    else if (!value)
        return;
    else if (param->kind == BT_PARAM_REAL)
        *(double *)place = read_number(param, value, diagnostics);
    else if (param->kind == BT_PARAM_FLAG)
        *(bool *)place = read_flag(param, value, diagnostics);
    else if (param->kind == BT_PARAM_STRING)
        *(const char **)place = read_text(param, value, diagnostics);
    else if (param->kind == BT_PARAM_CHOICE_SET)
        *(uint32_t *)place = read_choice_set(param, value, diagnostics);
    else if (value != &fallback)
        *(const BtJson **)place = value;
}

void bt_report_missing(const BtJson *object, const BtParam *param, const char *owner,
                       BtDiagnostics *diagnostics)
{
    // If the field is present but misspelt, a better message has already been reported.
    BT_EACH_JSON (field, object) {
        BtSuggestion suggestion = bt_suggestion_for(field->name);
        bt_suggestion_offer(&suggestion, param->name);
        if (suggestion.best && suggestion.distance > 0 && bt_diagnostics_errors(diagnostics) > 0)
            return;
    }
    bt_error(diagnostics, object->at, "%s needs \"%s\"", owner, param->name);
}

bool bt_fields_read(const BtJson *object, const BtParam *params, const char *owner, void *out,
                    BtDiagnostics *diagnostics)
{
    const int errors = bt_diagnostics_errors(diagnostics);
    if (object && !bt_json_expect(object, BT_JSON_OBJECT, owner, diagnostics))
        object = NULL;
    bt_fields_check(object, (const BtParam *[]){params, NULL}, owner, diagnostics);
    BT_EACH_PARAM (param, params) {
        const BtJson *value = bt_json_field(object, param->name);
        if (object && !value && param->required)
            bt_report_missing(object, param, owner, diagnostics);
        bt_field_read(param, value, out, diagnostics);
    }
    return bt_diagnostics_errors(diagnostics) == errors;
}

void bt_fields_update(const BtJson *object, const BtParam *params, void *out)
{
    BT_EACH_PARAM (param, params) {
        const BtJson *value = bt_json_field(object, param->name);
        if (value && param->kind == BT_PARAM_GROUP)
            bt_fields_update(value, param->fields, (char *)out + param->offset);
        else if (value)
            bt_field_read(param, value, out, NULL);
    }
}
