#include "ai/record/codec.h"

#include <math.h>

void bt_codec_reserve(BtCodec *codec, int more)
{
    if (codec->out.capacity - codec->out.count >= more)
        return;
    codec->out.capacity = 2 * (codec->out.count + more);
    codec->out.items = bt_resize(codec->out.items, codec->out.capacity, 1);
}

void bt_codec_append(BtCodec *codec, const void *bytes, int count)
{
    bt_codec_reserve(codec, count);
    if (bytes && count > 0)
        memcpy(codec->out.items + codec->out.count, bytes, (size_t)count);
    codec->out.count += count;
}

uint64_t bt_read_number(BtCodec *codec)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && codec->at < codec->end; shift += 7) {
        number |= (uint64_t)(*codec->at & 0x7f) << shift;
        if (*codec->at++ < 0x80)
            return number;
    }
    codec->is_damaged = true;
    return 0;
}

/* The sign goes in the lowest bit, so that a small negative number is short too. */
static int64_t code_signed(BtCodec *codec, int64_t number)
{
    const uint64_t folded =
        bt_code_number(codec, number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1);
    const int64_t size = (int64_t)(folded >> 1 & UINT64_C(0xffffffffff));
    return folded & 1 ? -size - 1 : size;
}

static int32_t fit(const BtCodec *codec, int64_t number, int32_t least, int32_t most)
{
    return (int32_t)(codec->is_writing ? number
                     : number < least  ? least
                     : number > most   ? most
                                       : number);
}

int32_t bt_code_integer(BtCodec *codec, int32_t number, int32_t least, int32_t most)
{
    return fit(codec, code_signed(codec, number), least, most);
}

int32_t bt_code_turn(BtCodec *codec, int32_t turn)
{
    return fit(codec, codec->now - code_signed(codec, (int64_t)codec->now - turn), -BT_LARGEST,
               2 * BT_LARGEST + 1);
}

int bt_code_count(BtCodec *codec, int count)
{
    const uint64_t coded = bt_code_number(codec, (uint64_t)count);
    if (codec->is_writing || coded <= (uint64_t)(codec->end - codec->at))
        return (int)coded;
    codec->is_damaged = true;
    return 0;
}

const char *bt_code_text(BtCodec *codec, const char *text)
{
    const int size = bt_code_count(codec, codec->is_writing && text ? (int)strlen(text) + 1 : 0);
    if (codec->is_writing) {
        bt_codec_append(codec, text, size);
        return text;
    }
    if (size == 0)
        return NULL;
    const char *start = (const char *)codec->at;
    codec->at += size;
    return start[size - 1] == '\0' ? start : NULL;
}

static BtPlace code_place(BtCodec *codec, BtPlace place)
{
    place.x = (int16_t)bt_code_integer(codec, place.x, INT16_MIN, INT16_MAX);
    place.y = (int16_t)bt_code_integer(codec, place.y, INT16_MIN, INT16_MAX);
    return place;
}

static uint32_t code_entity(BtCodec *codec, uint32_t id)
{
    if (codec->is_writing)
        bt_stub_name(codec->host, id);
    return (uint32_t)bt_code_number(codec, id);
}

static uint64_t reverse_bytes(uint64_t bits)
{
    uint64_t reversed = 0;
    for (int i = 0; i < 8; i++)
        reversed = reversed << 8 | (bits >> 8 * i & 0xff);
    return reversed;
}

/* Codes a double with its bytes reversed. A double that came from a float ends in zero bytes, and
 * reversing turns them into leading zeros, which bt_code_number does not store. */
static BtValue code_real(BtCodec *codec, double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    bits = reverse_bytes(bt_code_number(codec, reverse_bytes(bits)));
    memcpy(&number, &bits, sizeof bits);
    return bt_number(number);
}

static BtValue code_known_text(BtCodec *codec, BtValue value)
{
    const char *text = bt_code_text(
        codec, codec->is_writing ? bt_registry_text_of(codec->registry, value.symbol) : NULL);
    return codec->is_writing ? value : bt_registry_text(codec->learner, text ? text : "");
}

static BtValue code_route(BtCodec *codec, BtValue value)
{
    int count = 0;
    const BtPlace *known =
        codec->is_writing ? bt_registry_route_of(codec->registry, value.symbol, &count) : NULL;
    count = bt_code_count(codec, count);
    BtPlace *places = bt_allocate(count, sizeof *places);
    for (int i = 0; i < count; i++)
        places[i] = code_place(codec, known ? known[i] : (BtPlace){0});
    value = codec->is_writing ? value : bt_registry_route(codec->learner, places, count);
    bt_free(places);
    return value;
}

/* The first byte of a value. These numbers are stored, so they never change. */
typedef enum {
    TAG_UNSET,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_REAL,
    TAG_TEXT,
    TAG_SYMBOL, // a text that the registry does not hold
    TAG_PLACE,
    TAG_ROUTE,
    TAG_ENTITY,
} Tag;

static Tag tag_of(const BtRegistry *registry, BtValue value)
{
    switch (value.kind) {
    case BT_BOOLEAN:
        return value.truth ? TAG_TRUE : TAG_FALSE;
    case BT_NUMBER:
        return fabs(value.number) <= INT32_MAX && value.number == (int32_t)value.number
                   ? TAG_INTEGER
                   : TAG_REAL;
    case BT_TEXT:
        return *bt_registry_text_of(registry, value.symbol) ? TAG_TEXT : TAG_SYMBOL;
    case BT_PLACE:
        return TAG_PLACE;
    case BT_ROUTE:
        return TAG_ROUTE;
    case BT_ENTITY:
        return TAG_ENTITY;
    default:
        return TAG_UNSET;
    }
}

BtValue bt_code_value(BtCodec *codec, BtValue value)
{
    value = codec->is_writing ? value : (BtValue){0};
    const uint64_t tag = bt_code_number(codec, tag_of(codec->registry, value));
    switch (tag) {
    case TAG_FALSE:
    case TAG_TRUE:
        return bt_boolean(tag == TAG_TRUE);
    case TAG_INTEGER:
        return bt_number(bt_code_integer(codec, (int32_t)value.number, INT32_MIN, INT32_MAX));
    case TAG_REAL:
        return code_real(codec, value.number);
    case TAG_TEXT:
        return code_known_text(codec, value);
    case TAG_SYMBOL:
        return (BtValue){.kind = BT_TEXT, .symbol = bt_code_number(codec, value.symbol)};
    case TAG_PLACE:
        return bt_place(code_place(codec, value.place));
    case TAG_ROUTE:
        return code_route(codec, value);
    case TAG_ENTITY:
        value.entity.id = code_entity(codec, value.entity.id);
        value.place = code_place(codec, value.place);
        return bt_entity(value.entity.id, value.place, bt_code_turn(codec, value.entity.seen));
    default:
        return bt_unset();
    }
}

BtBelief bt_code_belief(BtCodec *codec, BtBelief belief)
{
    enum {
        HAS_TURN = 1,
        HAS_EXPIRY = 2,
        HAS_SOURCE = 4,
        HAS_WRITER = 8,
        HAS_FROM = 16
    };
    const uint64_t has = bt_code_number(
        codec, (belief.turn ? HAS_TURN : 0U) | (belief.expires ? HAS_EXPIRY : 0U) |
                   (belief.source ? HAS_SOURCE : 0U) | (belief.writer ? HAS_WRITER : 0U) |
                   (belief.from ? HAS_FROM : 0U));
    belief.value = bt_code_value(codec, belief.value);
    belief.turn =
        has & HAS_TURN ? fit(codec, bt_code_turn(codec, belief.turn), -BT_LARGEST, BT_LARGEST) : 0;
    belief.expires = has & HAS_EXPIRY ? bt_code_turn(codec, belief.expires) : 0;
    belief.source = has & HAS_SOURCE ? (uint16_t)bt_code_number(codec, belief.source) : 0;
    belief.writer = has & HAS_WRITER ? (uint16_t)bt_code_number(codec, belief.writer) : 0;
    belief.from = has & HAS_FROM ? code_entity(codec, belief.from) : 0;
    return belief;
}
