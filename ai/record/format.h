/* The format of a recording. Every later release must be able to read it.
 *
 * A file is BT_RECORDING_MAGIC, a byte with the version, and then entries. An entry is its size and
 * its checksum, in four bytes each with the lowest first, and then that many bytes in the terms of
 * codec.h. They start with a BtEntryKind. Nothing is ever rewritten, so a crash leaves a file that
 * is good up to its last whole entry.
 *
 * Ticks, scenes and the clock's turns form tracks. An entry of a track has a BtHeading, which leads
 * back to the one before it. Most ticks hold only what has changed since that one. A keyframe holds
 * everything, so that a reader can start there.
 *
 * Nodes, keys, terms and state words are known by their numbers in the compiled tree. A release
 * that numbers them differently must translate; tests/recordings/ has a file that shows whether it
 * does. */
#ifndef BT_RECORD_FORMAT_H
#define BT_RECORD_FORMAT_H

#include "ai/core/mind.h"
#include "ai/record/codec.h"

#define BT_RECORDING_MAGIC "\211Bestiary recording\r\n"

enum {
    BT_RECORDING_VERSION = 1,
    BT_MAGIC_SIZE = sizeof BT_RECORDING_MAGIC - 1,
    BT_FRAME_SIZE = 8,       // of the size and the checksum
    BT_KEYFRAME_EVERY = 512, // entries of one track, at most
};

typedef enum {
    BT_ENTRY_HOST,  // the first: the vocabulary as JSON, and the host's folder as seen from the
                    // recording's
    BT_ENTRY_TREE,  // a count; each file's path, text, and the name by which it was asked for
    BT_ENTRY_TICK,  // a heading; if a keyframe, the name, the tree's number and bt_code_trace; then
                    // bt_code_state; and if it has a tick, bt_code_tick and bt_code_state again
    BT_ENTRY_TURN,  // a heading
    BT_ENTRY_SCENE, // a heading, and the text
    BT_ENTRY_END,   // the recorder was closed
} BtEntryKind;

typedef struct {
    uint32_t id;   // of the agent
    uint64_t back; // bytes from the start of the track's entry before it, or 0
    int32_t turn;
    bool is_keyframe;
    bool has_tick; // otherwise it only shows how the agent was, after ticks that were not followed
} BtHeading;

static inline BtHeading bt_code_heading(BtCodec *codec, BtHeading heading)
{
    heading.id = (uint32_t)bt_code_number(codec, heading.id);
    heading.back = bt_code_number(codec, heading.back);
    heading.turn = bt_code_integer(codec, heading.turn, 0, BT_LARGEST);
    const uint64_t flags =
        bt_code_number(codec, (heading.is_keyframe ? 1U : 0U) | (heading.has_tick ? 2U : 0U));
    heading.is_keyframe = flags & 1;
    heading.has_tick = flags & 2;
    return heading;
}

/* It takes the bytes four at a time, the lowest first, and then any that are left one by one. */
static inline uint32_t bt_entry_checksum(const uint8_t *bytes, int size)
{
    uint64_t hash = BT_GOLDEN_RATIO;
    const uint8_t *at = bytes;
    for (; at + 4 <= bytes + size; at += 4)
        hash = (hash ^
                (at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24)) *
               BT_GOLDEN_RATIO;
    return (uint32_t)bt_mix(bt_hash_piece(hash, at, (size_t)(bytes + size - at)));
}

/* --- state.c: an agent's mind, and all that its host keeps for it. `copy` is an agent with a stub
 * for a host, and has the state as it was last coded. Writing codes how `agent` differs from it.
 * Both directions bring the copy up to date. When reading, `agent` is the copy. */

void bt_code_state(BtCodec *codec, const BtAgent *agent, const BtAgent *copy);
/* Empties the copy, before a keyframe. */
void bt_forget_state(const BtAgent *copy);
/* The calls of the latest tick. */
void bt_code_calls(BtCodec *codec, BtStubHost *host);

/* --- traces.c */

/* All of a digested trace. Reading needs a new one. */
void bt_code_trace(BtCodec *codec, BtTrace *trace);
/* What the latest tick added to the trace, and the calls that it made. */
void bt_code_tick(BtCodec *codec, BtTrace *trace, BtStubHost *host);

#endif
