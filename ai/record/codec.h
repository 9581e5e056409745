/* Turns numbers and values into bytes, and back. Each bt_code function both writes and reads, so
 * that the format is described once. When writing, it returns the value that it was given. When
 * reading, it ignores that argument and returns the value read, which is safe to use even if the
 * bytes are damaged. */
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
    BtRegistry *learner; // when reading: `registry`, but writable, to add the texts and routes read
    BtStubHost *host;    // when writing: each entity that is coded is added to this host's `names`
} BtCodec;

uint64_t bt_read_number(BtCodec *codec);
void bt_codec_reserve(BtCodec *codec, int more);

/* Codes a number with seven bits in each byte, the lowest bits first. A byte's top bit says that
 * another byte follows. */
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

/* When reading, the result is clamped between `least` and `most`. */
int32_t bt_code_integer(BtCodec *codec, int32_t number, int32_t least, int32_t most);
int32_t bt_code_turn(BtCodec *codec, int32_t turn);
/* Codes the length of a list. Each item must take at least one byte, since a reader checks the
 * length against the bytes that are left. */
int bt_code_count(BtCodec *codec, int count);
/* The text may be NULL. When reading, the result points into the codec's input, and is not a
 * copy. */
const char *bt_code_text(BtCodec *codec, const char *text);
BtValue bt_code_value(BtCodec *codec, BtValue value);
BtBelief bt_code_belief(BtCodec *codec, BtBelief belief);
void bt_codec_append(BtCodec *codec, const void *bytes, int count);

/* Codes only the changed items of an array. Each item is preceded by its position plus one, and a 0
 * ends the list.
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
    bool is_writing; // a copy of `codec->is_writing`, which the compiler can keep in a register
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
