/* The format of a recording. Every later release must be able to read it.
 *
 * A file is BT_RECORDING_MAGIC, a version byte, and then a series of entries. An entry has a size
 * and a checksum, each four bytes and little-endian, and then a body of that size. The body is
 * encoded as codec.h describes, and starts with a BtEntryKind. Nothing is ever rewritten, so a
 * crash leaves a file that is good up to its last whole entry.
 *
 * A track is a chain of entries. There is one track for each agent's ticks, one for the scenes, and
 * one for the turns (the clock). Each entry in a track has a BtHeading, which points to the track's
 * previous entry. Most tick entries hold only what has changed since the previous one. A keyframe
 * is an entry that holds everything, so that a reader can start there.
 *
 * Nodes, keys, expression terms and the members of node state are identified by their numbers in
 * the compiled tree. A release that numbers them differently must translate the old numbers. A file
 * in tests/recordings/ checks this. */
#ifndef BT_RECORD_FORMAT_H
#define BT_RECORD_FORMAT_H

#include "ai/core/mind.h"
#include "ai/record/codec.h"

#define BT_RECORDING_MAGIC "\211Bestiary recording\r\n"

enum {
    BT_RECORDING_VERSION = 1,
    BT_MAGIC_SIZE = sizeof BT_RECORDING_MAGIC - 1,
    BT_FRAME_SIZE = 8,       // the bytes taken by an entry's size and checksum
    BT_KEYFRAME_EVERY = 512, // a track has a keyframe at least once in this many entries
};

typedef enum {
    /* The file's first entry. It holds the host's vocabulary as JSON, and the path from the
     * recording's folder to the host's working folder. */
    BT_ENTRY_HOST,
    /* The number of files in the tree. Then, for each file, its path, its text, and the name by
     * which another file referred to it. */
    BT_ENTRY_TREE,
    /* A BtHeading. A keyframe then has the agent's name, its tree's number and bt_code_trace. Next
     * comes bt_code_state. If `has_tick` is set, bt_code_tick and a second bt_code_state follow. */
    BT_ENTRY_TICK,
    BT_ENTRY_TURN,  // a heading
    BT_ENTRY_SCENE, // a heading, and the text
    BT_ENTRY_END,   // the recorder was closed
} BtEntryKind;

typedef struct {
    uint32_t id;   // of the agent
    uint64_t back; // how many bytes earlier the track's previous entry starts, or 0 if none
    int32_t turn;
    bool is_keyframe;
    bool has_tick; // if false, the tick was not captured, and only the state after it is stored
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

/* Hashes the bytes as little-endian words of four bytes, and then any leftover bytes one by one. */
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

/* --- state.c: codes an agent's mind, and all that its host keeps for it. `copy` is a second agent,
 * with a BtStubHost, that holds the state as it was last coded. Writing stores only how `agent`
 * differs from `copy`. Writing and reading both bring `copy` up to date. When reading, pass `copy`
 * as `agent` too. */

void bt_code_state(BtCodec *codec, const BtAgent *agent, const BtAgent *copy);
/* Empties the copy, before a keyframe. */
void bt_forget_state(const BtAgent *copy);
/* Codes `host->calls`: the latest tick's calls to the host, with their results. */
void bt_code_calls(BtCodec *codec, BtStubHost *host);

/* --- traces.c */

/* Codes a whole trace. Call bt_trace_digest before writing, and read into a newly created trace. */
void bt_code_trace(BtCodec *codec, BtTrace *trace);
/* Codes what the latest tick added to the trace, and the tick's calls to the host. */
void bt_code_tick(BtCodec *codec, BtTrace *trace, BtStubHost *host);

#endif
