#include "ai/base/fields.h"
#include "ai/save/save.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cJSON *bt_save_item(cJSON *container, const char *name, cJSON *item)
{
    if (!(name ? cJSON_AddItemToObject(container, name, item)
               : cJSON_AddItemToArray(container, item)))
        abort();
    return item;
}

void bt_save_text(cJSON *object, const char *name, const char *text)
{
    bt_save_item(object, name, cJSON_CreateString(text));
}

void bt_save_number(cJSON *object, const char *name, int32_t number)
{
    if (number != 0)
        bt_save_item(object, name, cJSON_CreateNumber(number));
}

cJSON *bt_save_bits(uint64_t bits)
{
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, bits);
    return cJSON_CreateString(text);
}

/* cJSON's own printing would change one double in six. */
static cJSON *save_double(double number)
{
    char *text = bt_format("%.17g", number);
    cJSON *json = cJSON_CreateRaw(text);
    free(text);
    return json;
}

static cJSON *save_place(BtPlace place)
{
    return cJSON_CreateIntArray((const int[]){place.x, place.y}, 2);
}

cJSON *bt_value_to_json(const BtRegistry *registry, BtValue value)
{
    switch (value.kind) {
    case BT_UNSET:
        return cJSON_CreateNull();
    case BT_BOOLEAN:
        return cJSON_CreateBool(value.truth);
    case BT_NUMBER:
        return save_double(value.number);
    case BT_TEXT:
        return cJSON_CreateString(bt_registry_text_of(registry, value.symbol));
    case BT_ROUTE:
        break;
    default:
        return save_place(value.place);
    }
    int count = 0;
    const BtPlace *stops = bt_registry_route_of(registry, value.symbol, &count);
    cJSON *route = cJSON_CreateArray();
    for (int i = 0; i < count; i++)
        bt_save_item(route, NULL, save_place(stops[i]));
    return route;
}

void bt_save_belief(cJSON *object, const char *name, const BtRegistry *registry,
                    const BtBelief *belief)
{
    cJSON *json = bt_save_item(object, name, cJSON_CreateObject());
    if (belief->value.kind != BT_UNSET)
        bt_save_item(json, "value", bt_value_to_json(registry, belief->value));
    if (belief->value.kind == BT_ENTITY) {
        bt_save_item(json, "entity", bt_save_bits(belief->value.entity.id));
        bt_save_number(json, "seen", belief->value.entity.seen);
    }
    const BtSourceName *source = bt_registry_source(registry, belief->source);
    bt_save_text(json, "source", source ? source->name : "given");
    bt_save_number(json, "turn", belief->turn);
    bt_save_number(json, "expires", belief->expires);
    bt_save_number(json, "writer", belief->writer);
}

int32_t bt_load_number(const BtReader *reader, const BtJson *json, const BtJson *parent,
                       int32_t min, int32_t max)
{
    const double number = json ? json->number : 0;
    if ((!json || json->type == BT_JSON_NUMBER) && number == floor(number) && number >= min &&
        number <= max)
        return (int32_t)number;
    const BtJson *nearest = json ? json : parent;
    bt_error(reader->diagnostics, nearest ? nearest->at : (BtPosition){.path = "save"},
             "the save is damaged: a whole number from %d to %d belongs here", min, max);
    return min;
}

int32_t bt_load_field(const BtReader *reader, const BtJson *object, const char *name, int32_t max)
{
    return bt_load_number(reader, bt_json_field(object, name), object, 0, max);
}

uint64_t bt_load_bits(const BtReader *reader, const BtJson *json)
{
    if (json &&
        (!json->text || strlen(json->text) != 16 || strspn(json->text, "0123456789abcdef") != 16))
        bt_error(reader->diagnostics, json->at,
                 "the save is damaged: 16 hexadecimal digits belong here");
    return json && json->text ? strtoull(json->text, NULL, 16) : 0;
}

static uint16_t load_source(const BtReader *reader, const BtJson *json)
{
    for (int source = 0; json && json->text &&
                         (source < BT_SOURCE_HOST || bt_registry_source(reader->registry, source));
         source++) {
        const BtSourceName *known = bt_registry_source(reader->registry, source);
        if (known && strcmp(known->name, json->text) == 0)
            return (uint16_t)source;
    }
    return BT_SOURCE_OUTSIDE;
}

static BtValue load_value(const BtReader *reader, const BtJson *json)
{
    BtValue value = bt_unset();
    if (json && json->text) // even one that looks like a number
        return bt_registry_text(reader->registry, json->text);
    if (json && json->type == BT_JSON_ARRAY && json->count == 0)
        return bt_registry_route(reader->registry, NULL, 0);
    if (json)
        bt_json_to_value(reader->registry, json, &value, reader->diagnostics);
    return value;
}

BtBelief bt_load_belief(const BtReader *reader, const BtJson *json)
{
    if (!json)
        return (BtBelief){0};
    BtBelief belief = {.value = load_value(reader, bt_json_field(json, "value"))};
    if (bt_json_field(json, "entity")) {
        const uint32_t id = (uint32_t)bt_load_bits(reader, bt_json_field(json, "entity"));
        belief.value =
            bt_entity(id, belief.value.place, bt_load_field(reader, json, "seen", BT_LARGEST));
    }
    belief.source = load_source(reader, bt_json_field(json, "source"));
    belief.turn = bt_load_field(reader, json, "turn", BT_LARGEST);
    belief.expires = bt_load_field(reader, json, "expires", INT32_MAX);
    belief.writer = (uint16_t)bt_load_field(reader, json, "writer", BT_MAX_NODES);
    return belief;
}
