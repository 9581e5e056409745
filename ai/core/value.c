#include "ai/core/value.h"

#include "ai/base/compiler.h"
#include "ai/base/random.h"

#include <string.h>

extern inline BtValue bt_unset(void);
extern inline BtValue bt_boolean(bool truth);
extern inline bool bt_value_holds(BtValue value);

BtValue bt_number(double number)
{
    return bt_finite_number(number);
}

BtValue bt_place(BtPlace place)
{
    return (BtValue){.kind = BT_PLACE, .place = place};
}

static bool is_coordinate(double number)
{
    return number >= INT16_MIN && number <= INT16_MAX;
}

BtValue bt_rounded_place(double x, double y)
{
    x = round(x);
    y = round(y);
    return is_coordinate(x) && is_coordinate(y) ? bt_place((BtPlace){(int16_t)x, (int16_t)y})
                                                : bt_unset();
}

BtValue bt_entity(uint32_t id, BtPlace place, int32_t seen)
{
    return (BtValue){.kind = BT_ENTITY, .place = place, .entity = {.id = id, .seen = seen}};
}

BtSymbol bt_symbol(const char *text)
{
    return bt_hash_bytes(BT_TEXT, text, strlen(text));
}

BtValue bt_known_text(const char *text)
{
    return (BtValue){.kind = BT_TEXT, .symbol = bt_symbol(text)};
}

bool bt_value_has_place(BtValue value)
{
    return value.kind == BT_PLACE || value.kind == BT_ENTITY;
}

/* The bits that distinguish a value from other values of the same kind. */
static uint64_t identity(BtValue value)
{
    uint64_t bits = 0;
    switch (value.kind) {
    case BT_BOOLEAN:
        return value.truth;
    case BT_NUMBER:
        memcpy(&bits, &value.number, sizeof bits);
        return bits;
    case BT_TEXT:
    case BT_ROUTE:
        return value.symbol;
    case BT_PLACE:
        return (uint64_t)(uint16_t)value.place.x << 16 | (uint16_t)value.place.y;
    case BT_ENTITY:
        return value.entity.id;
    default:
        return 0;
    }
}

bool bt_value_same(BtValue a, BtValue b)
{
    return a.kind == b.kind && identity(a) == identity(b);
}

uint64_t bt_hash_place(uint64_t hash, BtPlace place)
{
    return bt_hash(hash, identity(bt_place(place)));
}

uint64_t bt_hash_belief(uint64_t hash, const BtBelief *belief)
{
    const BtValue value = belief->value;
    hash = bt_hash(hash, value.kind);
    if (value.kind == BT_UNSET)
        return hash;
    hash = bt_hash(hash, identity(value));
    if (value.kind == BT_ENTITY)
        hash = bt_hash(bt_hash_place(hash, value.place), (uint32_t)value.entity.seen);
    hash = bt_hash(hash, (uint32_t)belief->turn);
    hash = bt_hash(hash, (uint32_t)belief->expires);
    return bt_hash(hash, belief->source);
}

uint64_t bt_belief_hash(const BtBelief *belief)
{
    return bt_hash_belief(0, belief);
}

const char *bt_kind_name(BtKind kind)
{
    static const char *const names[BT_KIND_COUNT] = {
        [BT_UNSET] = "unset",      [BT_BOOLEAN] = "true or false", [BT_NUMBER] = "a number",
        [BT_TEXT] = "a text",      [BT_PLACE] = "a place",         [BT_ROUTE] = "a route",
        [BT_ENTITY] = "an entity",
    };
    return names[kind];
}

const char *bt_kinds_name(BtKinds kinds)
{
    if (kinds == BT_INDEX_KINDS)
        return "an entity, a place or a text";
    if (kinds == BT_SOMEWHERE)
        return "a place or an entity";
    if (kinds == (BT_KINDS(BT_NUMBER) | BT_SOMEWHERE))
        return "a number or a place";
    return bt_kind_name(kinds ? (BtKind)bt_lowest_bit(kinds) : BT_UNSET);
}
