/* Turns numbers and values into bytes, and back. Each bt_code function does both, so that the
 * format is described once. When writing, it returns what it was given. When reading, it ignores
 * that, and returns what it has read, which is always safe to use. */
#ifndef BT_RECORD_CODEC_H
#define BT_RECORD_CODEC_H

#include "ai/stubs/host.h"

typedef struct {
    bool is_writing;
    BT_LIST(uint8_t) out;
    const uint8_t *at, *end; // what is left to read
    bool is_damaged;         // the bytes ran out
    int32_t now;             // turns are stored relative to this one
    const BtRegistry *registry;
    BtRegistry *learner; // when reading: the registry again, which takes in texts and routes
    BtStubHost *host;    // when writing: gets an entry in its `names` for each entity
} BtCodec;

uint64_t bt_read_number(BtCodec *codec);
void bt_codec_reserve(BtCodec *codec, int more);

/* Seven bits to a byte, the lowest first. The top bit says that another byte follows. */
static inline uint64_t bt_code_number(BtCodec *codec, uint64_t number)
{
    if (!codec->is_writing)
        return bt_read_number(codec);
    if (codec->out.capacity - codec->out.count < 10)
        bt_codec_reserve(codec, 10);
    uint8_t *at = codec->out.items + codec->out.count;
    uint64_t rest = number;
    for (; rest >= 0x80; rest >>= 7)
        *at++ = (uint8_t)(rest | 0x80);
    *at++ = (uint8_t)rest;
    codec->out.count = (int)(at - codec->out.items);
    return number;
}

static inline bool bt_code_flag(BtCodec *codec, bool flag)
{
    return bt_code_number(codec, flag) != 0;
}

/* What is read is clamped to the range. */
int32_t bt_code_integer(BtCodec *codec, int32_t number, int32_t least, int32_t most);
int32_t bt_code_turn(BtCodec *codec, int32_t turn);
/* The length of a list whose items each take at least a byte. */
int bt_code_count(BtCodec *codec, int count);
/* The text may be NULL. One that is read points into the bytes. */
const char *bt_code_text(BtCodec *codec, const char *text);
BtValue bt_code_value(BtCodec *codec, BtValue value);
BtBelief bt_code_belief(BtCodec *codec, BtBelief belief);
void bt_codec_append(BtCodec *codec, const void *bytes, int count);

/* Codes the items of an array that have changed: each one's position plus one, and then a 0.
 *
 *     BtChanges changes = bt_changes_begin(codec);
 *     for (int i = 0; i < count; i++) {
 *         if (bt_changes_include(&changes, i, codec->is_writing && differs(i)))
 *             code item i;
 *     }
 *     bt_changes_end(&changes);
 */
typedef struct {
    BtCodec *codec;
    bool is_writing; // a copy of the codec's, which the compiler can keep in a register
    uint64_t next;   // when reading: the next position plus one
    bool is_due;     // when reading: `next` has yet to be read
} BtChanges;

static inline BtChanges bt_changes_begin(BtCodec *codec)
{
    return (BtChanges){codec, codec->is_writing, .is_due = true};
}

static inline bool bt_changes_include(BtChanges *changes, int position, bool has_changed)
{
    if (changes->is_writing)
        return has_changed && bt_code_number(changes->codec, (uint64_t)position + 1);
    if (changes->is_due)
        changes->next = bt_read_number(changes->codec);
    changes->is_due = changes->next == (uint64_t)position + 1;
    return changes->is_due;
}

static inline void bt_changes_end(BtChanges *changes)
{
    if ((changes->is_due ? bt_code_number(changes->codec, 0) : changes->next) != 0)
        changes->codec->is_damaged = true;
}

#endif
