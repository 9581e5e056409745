#include "ai/save/save.h"

#include "ai/base/json_writer.h"
#include "ai/base/stored.h"
#include "ai/base/values.h"
#include "ai/core/tree.h"

#include <string.h>

static void put_place(BtText *out, const char *name, BtPlace place)
{
    bt_put_open(out, name, '[');
    bt_put_nonzero(out, NULL, place.x);
    bt_put_nonzero(out, NULL, place.y);
    bt_put_close(out, ']');
}

static void put_route(BtText *out, const char *name, const BtRegistry *registry, BtSymbol route)
{
    int count = 0;
    const BtPlace *stops = bt_registry_route_of(registry, route, &count);
    bt_put_open(out, name, '[');
    for (int i = 0; i < count; i++)
        put_place(out, NULL, stops[i]);
    bt_put_close(out, ']');
}

static void put_value(BtText *out, const char *name, const BtRegistry *registry, BtValue value)
{
    switch (value.kind) {
    case BT_UNSET:
        bt_put_json(out, name, "null");
        break;
    case BT_BOOLEAN:
        bt_put_flag(out, name, value.truth);
        break;
    case BT_NUMBER:
        bt_put_owned(out, name, bt_format("%.17g", value.number));
        break;
    case BT_TEXT:
        bt_put_text(out, name, bt_registry_text_of(registry, value.symbol));
        break;
    case BT_ROUTE:
        put_route(out, name, registry, value.symbol);
        break;
    default:
        put_place(out, name, value.place);
    }
}

char *bt_value_to_json(const BtRegistry *registry, BtValue value)
{
    BtText out = {0};
    put_value(&out, NULL, registry, value);
    return bt_text_take(&out);
}

bool bt_belief_is_blank(const BtBelief *belief)
{
    return belief->value.kind == BT_UNSET && belief->source == BT_SOURCE_FIRST_VALUE;
}

void bt_put_belief(BtText *out, const char *name, const BtRegistry *registry,
                   const BtBelief *belief)
{
    bt_put_open(out, name, '{');
    if (belief->value.kind != BT_UNSET)
        put_value(out, "value", registry, belief->value);
    if (belief->value.kind == BT_ENTITY) {
        bt_put_bits(out, "entity", belief->value.entity.id);
        bt_put_nonzero(out, "seen", belief->value.entity.seen);
    }
    const BtSourceName *source = bt_registry_source(registry, belief->source);
    bt_put_text(out, "source", source ? source->name : "given");
    bt_put_nonzero(out, "turn", belief->turn);
    bt_put_nonzero(out, "expires", belief->expires);
    bt_put_nonzero(out, "writer", belief->writer);
    if (belief->from != 0)
        bt_put_bits(out, "from", belief->from);
    bt_put_close(out, '}');
}

char *bt_belief_to_json(const BtRegistry *registry, const BtBelief *belief)
{
    BtText out = {0};
    bt_put_belief(&out, NULL, registry, belief);
    return bt_text_take(&out);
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
    if (json && json->text) // a JSON string stays a text, even if it looks like a number
        return bt_registry_text(reader->registry, json->text);
    if (json && json->type == BT_JSON_ARRAY && json->count == 0)
        return bt_registry_route(reader->registry, NULL, 0);
    if (json)
        bt_json_to_value(reader->registry, json, &value, reader->diagnostics);
    return value;
}

static uint32_t load_entity(const BtReader *reader, const BtJson *json)
{
    const uint32_t stored = (uint32_t)bt_load_bits(reader, json);
    return reader->entity ? reader->entity(reader->context, stored) : stored;
}

BtBelief bt_belief_from_json(const BtReader *reader, const BtJson *json)
{
    if (!json)
        return (BtBelief){0};
    BtBelief belief = {.value = load_value(reader, bt_json_field(json, "value"))};
    if (bt_json_field(json, "entity"))
        belief.value =
            bt_entity(load_entity(reader, bt_json_field(json, "entity")), belief.value.place,
                      bt_load_field(reader, json, "seen", BT_LARGEST));
    if (bt_json_field(json, "from"))
        belief.from = load_entity(reader, bt_json_field(json, "from"));
    belief.source = load_source(reader, bt_json_field(json, "source"));
    belief.turn = bt_load_field(reader, json, "turn", BT_LARGEST);
    belief.expires = bt_load_field(reader, json, "expires", INT32_MAX);
    belief.writer = (uint16_t)bt_load_field(reader, json, "writer", BT_MAX_NODES);
    return belief;
}

void bt_put_cell(BtText *out, const BtRegistry *registry, BtValue value)
{
    if (value.kind == BT_ENTITY)
        bt_put_belief(out, NULL, registry, &(BtBelief){.value = value});
    else
        put_value(out, NULL, registry, value);
}

BtValue bt_load_cell(const BtReader *reader, const BtJson *json)
{
    return json->type == BT_JSON_OBJECT ? bt_belief_from_json(reader, json).value
                                        : load_value(reader, json);
}
