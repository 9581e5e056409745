#include "ai/base/values.h"

#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "ai/base/memory.h"

#include <cJSON.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

bool bt_text_to_number(const char *text, double *number)
{
    // Parse the text with cJSON, because strtod would also accept "0x10" and "nan".
    char padded[64];
    text += strspn(text, " \t");
    if (snprintf(padded, sizeof padded, "%s%s", *text == '.' ? "0" : "", text) >=
        (int)sizeof padded)
        return false;
    cJSON *parsed = strcmp(text, ".") == 0 ? NULL : bt_json_parse_plain(padded, NULL);
    const bool is_number = parsed && cJSON_IsNumber(parsed) && isfinite(parsed->valuedouble);
    if (is_number)
        *number = parsed->valuedouble;
    cJSON_Delete(parsed);
    return is_number;
}

bool bt_json_to_number(const BtJson *json, double *number)
{
    if (json->type == BT_JSON_NUMBER)
        *number = json->number;
    return json->type == BT_JSON_NUMBER || (json->text && bt_text_to_number(json->text, number));
}

static bool read_coordinate(const BtJson *json, int16_t *coordinate)
{
    double number = 0;
    if (!bt_json_to_number(json, &number) || number != floor(number) || number < INT16_MIN ||
        number > INT16_MAX)
        return false;
    *coordinate = (int16_t)number;
    return true;
}

bool bt_json_to_place(const BtJson *json, BtPlace *place, BtDiagnostics *diagnostics)
{
    if (json->type == BT_JSON_ARRAY && json->count == 2 && json->first &&
        read_coordinate(json->first, &place->x) && read_coordinate(json->first->next, &place->y))
        return true;
    bt_error(diagnostics, json->at, "a place is two whole numbers, each at most %d: [x, y]",
             INT16_MAX);
    return false;
}

static bool read_route(BtRegistry *registry, const BtJson *json, BtValue *value,
                       BtDiagnostics *diagnostics)
{
    BtPlace *places = bt_allocate(json->count, sizeof *places);
    int count = 0;
    BT_EACH_JSON (item, json)
        count += bt_json_to_place(item, &places[count], diagnostics);
    if (count == json->count)
        *value = bt_registry_route(registry, places, count);
    bt_free(places);
    return count == json->count;
}

bool bt_json_to_value(BtRegistry *registry, const BtJson *json, BtValue *value,
                      BtDiagnostics *diagnostics)
{
    double number = 0;
    *value = bt_unset();
    if (json->type == BT_JSON_BOOLEAN) {
        *value = bt_boolean(json->truth);
    } else if (bt_json_to_number(json, &number)) {
        *value = bt_number(number);
    } else if (json->type == BT_JSON_STRING) {
        *value = bt_registry_text(registry, json->text);
    } else if (json->type == BT_JSON_OBJECT) {
        bt_error(
            diagnostics, json->at,
            "a value is null, true, false, a number, a text, a place [x, y] or a list of places");
        return false;
    } else if (json->type == BT_JSON_ARRAY && json->first && json->first->type == BT_JSON_ARRAY) {
        return read_route(registry, json, value, diagnostics);
    } else if (json->type == BT_JSON_ARRAY) {
        value->kind = BT_PLACE;
        return bt_json_to_place(json, &value->place, diagnostics);
    }
    return true;
}
