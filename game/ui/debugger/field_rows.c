#include "game/ui/debugger/field_rows.h"

#include "ai/base/json.h"
#include "ai/base/json_writer.h"

#include <stdlib.h>
#include <string.h>

static int route_length(const BtSetting *place)
{
    int length = 0;
    while (length < BT_MAX_ROUTE && place->route[length])
        length++;
    return length;
}

static BtSetting further(BtSetting place, const char *step)
{
    place.route[route_length(&place)] = step;
    return place;
}

static bool takes_text(const BtParam *param)
{
    return param && (param->kind == BT_PARAM_STRING || param->kind == BT_PARAM_CHOICE ||
                     (param->kind == BT_PARAM_KEY && param->use != BT_KEY_READS));
}

bool is_for_expression(const FieldRow *row)
{
    return !takes_text(row->param) && !row->adds_member &&
           (!row->param || row->param->kind != BT_PARAM_FLAG);
}

/* Converts typed text to JSON. A string needs no quotes unless it looks like another type. Caller
 * frees. */
static char *typed_as_json(const BtParam *param, const char *typed)
{
    BtDocument *parsed = takes_text(param) ? NULL : bt_document_parse_quietly(typed);
    char *json = parsed ? bt_json_print(parsed->root) : bt_json_quote(typed);
    bt_document_destroy(parsed);
    return json;
}

/* Converts JSON to the text that a user would type for it. Caller frees. */
static char *json_as_typed(const BtParam *param, const BtJson *value)
{
    BtDocument *parsed =
        value && value->text && !takes_text(param) ? bt_document_parse_quietly(value->text) : NULL;
    char *typed = !value                   ? bt_duplicate_text("")
                  : value->text && !parsed ? bt_duplicate_text(value->text)
                                           : bt_json_print(value);
    bt_document_destroy(parsed);
    return typed;
}

/* Returns the row's label: the path to its field, joined by dots. For a creature's field, the
 * top-level section, such as "body", is left out. */
static char *label_of(const FieldRow *row)
{
    const int length = route_length(&row->place);
    BtText label = {0};
    for (int i = length > (row->is_in_item ? 3 : 1) && row->param ? 1 : 0; i < length; i++) {
        bt_text_separate(&label, ".");
        bt_text_add(&label, row->place.route[i]);
    }
    bt_text_add(&label, row->adds_member ? " +" : "");
    return bt_text_take(&label);
}

static void add_row(FieldRows *rows, FormDialog *form, FieldRow row, const BtJson *value,
                    const char *if_empty, const char *doc)
{
    char *label = label_of(&row);
    char *typed = json_as_typed(row.param, value);
    bool is_new = true;
    for (int i = 0; i < form->rows.count; i++)
        is_new &= strcmp(form->rows.items[i].label, label) != 0;
    if (is_new) {
        *BT_PUSH(*rows) = row;
        form_add_row(form, label, typed, if_empty, doc ? doc : "");
    }
    free(typed);
    free(label);
}

/* Adds a row for each item of the field, and one for adding another. */
static void add_item_rows(FieldRows *rows, FormDialog *form, BtSetting place, const BtJson *value,
                          const char *doc)
{
    int position = 0;
    BT_EACH_JSON (item, value) {
        const char *step =
            item->name ? item->name : bt_arena_adopt(&form->arena, bt_format("%d", position++));
        add_row(rows, form, (FieldRow){.place = further(place, step)}, item, "removed", doc);
    }
    if (value && value->type == BT_JSON_ARRAY)
        add_row(rows, form,
                (FieldRow){.place = further(
                               place, bt_arena_adopt(&form->arena, bt_format("%d", position)))},
                NULL, "another", doc);
    else
        add_row(rows, form, (FieldRow){place, .adds_member = true}, NULL, "name = value", doc);
}

/* Adds rows for a list of objects that all have the given `fields`: a set of rows for each object,
 * and a blank set for adding another. */
static void add_object_rows(FieldRows *rows, FormDialog *form, BtSetting place, const BtJson *list,
                            const BtParam *fields)
{
    const BtJson *item = list ? list->first : NULL;
    for (int position = 0; position <= (list ? list->count : 0); position++) {
        const BtSetting within =
            further(place, bt_arena_adopt(&form->arena, bt_format("%d", position)));
        BT_EACH_PARAM (param, fields)
            add_row(rows, form, (FieldRow){further(within, param->name), param, .is_in_item = true},
                    bt_json_field(item, param->name), item ? "" : "to add another", param->doc);
        item = item ? item->next : NULL;
    }
}

/* Whether the field gets a row for each item: a free-form object, or a node's list of objects. */
static bool has_item_rows(const BtParam *param, BtSetting place, const BtJson *value)
{
    if (param->kind != BT_PARAM_JSON || route_length(&place) == BT_MAX_ROUTE)
        return false;
    if (!value)
        return param->schema &&
               strncmp(param->schema, "{'type': 'object'", strlen("{'type': 'object'")) == 0;
    return value->type == BT_JSON_OBJECT ||
           (route_length(&place) == 1 && value->first && value->first->type == BT_JSON_OBJECT);
}

void add_field_rows(FieldRows *rows, FormDialog *form, BtSetting within, const BtJson *object,
                    const BtParam *params)
{
    BT_EACH_PARAM (param, params) {
        const BtSetting place = further(within, param->name);
        const BtJson *value = bt_json_field(object, param->name);
        if (param->kind == BT_PARAM_GROUP && route_length(&place) < BT_MAX_ROUTE)
            add_field_rows(rows, form, place, value, param->fields);
        else if (param->fields && value && value->type == BT_JSON_ARRAY &&
                 route_length(&place) + 2 <= BT_MAX_ROUTE)
            add_object_rows(rows, form, place, value, param->fields);
        else if (has_item_rows(param, place, value))
            add_item_rows(rows, form, place, value, param->doc);
        else
            add_row(rows, form, (FieldRow){place, .param = param}, value,
                    param->required   ? "needed"
                    : param->fallback ? param->fallback
                                      : "",
                    param->doc);
    }
}

static char *trimmed(const char *start, const char *end, BtArena *arena)
{
    start += strspn(start, " ");
    while (end > start && end[-1] == ' ')
        end--;
    return bt_arena_adopt(arena, bt_format("%.*s", end > start ? (int)(end - start) : 0, start));
}

static BtSetting setting_of(const FieldRow *row, const char *typed, BtArena *arena)
{
    BtSetting setting = row->place;
    if (row->adds_member) {
        const char *sign = typed + strcspn(typed, "=:");
        setting = further(setting, trimmed(typed, sign, arena));
        typed = *sign && sign[1] ? sign + 1 : "null";
    }
    typed = trimmed(typed, strchr(typed, '\0'), arena);
    setting.value = *typed ? bt_arena_adopt(arena, typed_as_json(row->param, typed)) : NULL;
    return setting;
}

/* For a row that is a field of an object in a list, returns the path to that object. */
static BtSetting item_of_row(const FieldRow *row)
{
    BtSetting item = row->place;
    item.route[route_length(&item) - 1] = NULL;
    return item;
}

static bool is_same_item(const FieldRow *a, const FieldRow *b)
{
    return a->is_in_item && b->is_in_item &&
           memcmp(item_of_row(a).route, item_of_row(b).route, sizeof a->place.route) == 0;
}

/* Whether every field of the object that a row belongs to has been emptied. */
static bool is_item_emptied(const FieldRows *rows, const FormDialog *form, const FieldRow *row)
{
    for (int i = 0; row->is_in_item && i < rows->count; i++) {
        if (is_same_item(&rows->items[i], row) && form->rows.items[i].line.text.length > 0)
            return false;
    }
    return row->is_in_item;
}

Settings changed_settings(const FieldRows *rows, const FormDialog *form, BtArena *arena)
{
    Settings settings = {0};
    for (int i = 0; i < rows->count; i++) {
        const char *typed = bt_text_view(&form->rows.items[i].line.text);
        if (strcmp(typed, form->rows.items[i].was) != 0 &&
            !is_item_emptied(rows, form, &rows->items[i]))
            *BT_PUSH(settings) = setting_of(&rows->items[i], typed, arena);
    }
    // Remove emptied objects after the other changes, and in reverse order, so that a removal does
    // not shift the list indexes of the changes that follow it.
    const FieldRow *removed = &(FieldRow){0};
    for (int i = rows->count - 1; i >= 0; i--) {
        const FieldRow *row = &rows->items[i];
        if (*form->rows.items[i].was && !is_same_item(row, removed) &&
            is_item_emptied(rows, form, row)) {
            removed = row;
            *BT_PUSH(settings) = item_of_row(row);
        }
    }
    return settings;
}
