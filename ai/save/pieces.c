#include "ai/load/fields.h"
#include "ai/save/save.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void bt_save_number(cJSON *object, const char *name, int32_t number)
{
    if (number != 0)
        cJSON_AddNumberToObject(object, name, number);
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
    char text[32];
    snprintf(text, sizeof text, "%.17g", number);
    char *comma = strchr(text, ','); // under the host's locale
    if (comma)
        *comma = '.';
    return cJSON_CreateRaw(text);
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
        cJSON_AddItemToArray(route, save_place(stops[i]));
    return route;
}

void bt_save_belief(cJSON *object, const char *name, const BtRegistry *registry,
                    const BtBelief *belief)
{
    if (belief->value.kind == BT_UNSET)
        return;
    cJSON *json = cJSON_AddObjectToObject(object, name);
    cJSON_AddItemToObject(json, "value", bt_value_to_json(registry, belief->value));
    if (belief->value.kind == BT_ENTITY) {
        cJSON_AddItemToObject(json, "entity", bt_save_bits(belief->value.entity.id));
        bt_save_number(json, "seen", belief->value.entity.seen);
    }
    const BtSourceName *source = bt_registry_source(registry, belief->source);
    cJSON_AddStringToObject(json, "source", source ? source->name : "given");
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

BtBelief bt_load_belief(const BtReader *reader, const BtJson *json)
{
    const BtJson *value = bt_json_field(json, "value");
    BtBelief belief = {0};
    if (!value)
        return belief;
    if (value->text) // even one that looks like a number
        belief.value = bt_registry_text(reader->registry, value->text);
    else
        bt_json_to_value(reader->registry, value, &belief.value, reader->diagnostics);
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
