/* The parts of a recording's reader: the file's index, a cursor and a playback. format.h explains
 * entries, tracks and keyframes. */
#ifndef BT_RECORD_RECORDING_H
#define BT_RECORD_RECORDING_H

#include "ai/record/format.h"

#include <bestiary/playback.h>

#include <stdio.h>

enum {
    BT_MOST_FILE_FIELDS = 256,
};

/* A run of consecutive entries in a track, usually a few hundred. The first is a keyframe. */
typedef struct {
    int64_t last_at; // the file offset of the last entry; each entry points to the one before it
    int32_t first_turn, last_turn;
    int count;
} BtSpan;

typedef struct {
    uint32_t id;
    char *name;
    BT_LIST(BtSpan) spans;
} BtTrack;

typedef struct {
    int64_t at;
    BtHeading heading;
} BtTrackEntry;

/* A position in a track. To make one, set `track` and zero the rest. It then stands before the
 * first entry. */
typedef struct {
    const BtTrack *track;
    int span;
    BT_LIST(BtTrackEntry) entries; // the entries of span number `span`
    int position;                  // in `entries`
} BtCursor;

typedef struct {
    int64_t at;
    BtTree *tree; // NULL until it is needed
} BtRecordedTree;

struct BtRecording {
    char *path;
    FILE *file;
    int64_t file_at;     // the current offset of `file`, or -1 if unknown
    int64_t size;        // the file's size when it was last measured
    int64_t indexed;     // how many bytes of the file have been indexed
    int64_t last_at;     // the file offset of the last entry that was indexed
    uint64_t last_frame; // that entry's size and checksum
    bool is_finished;
    char *problem;
    BT_LIST(uint8_t) entry; // the bytes of the entry that was read last
    uint64_t frame;         // its size and checksum

    BtStubs *stubs;
    char *host_folder;
    const char *file_fields[BT_MOST_FILE_FIELDS + 1]; // ends with NULL; it never moves

    BT_LIST(BtRecordedTree) trees;
    BT_LIST(BtTrack *) agents; // in order of appearance
    BT_LIST(BtTrack *) agents_by_id;
    BtTrack clock, scenes;
    BtCursor clock_cursor, scene_cursor;
    char *scene;
    BtArena arena;
};

/* --- recording.c */

/* Sets `problem` to say that the file is damaged at offset `at`, unless `problem` is set already.
 * Always returns false. */
bool bt_recording_damaged(BtRecording *recording, int64_t at);
/* Reads the entry at file offset `at`, and returns a codec positioned just after the entry's kind.
 * The codec is valid until the next call. If the entry is not of that `kind`, the codec has
 * `is_damaged` set. */
BtCodec bt_recording_read(BtRecording *recording, int64_t at, BtEntryKind kind);

/* --- cursor.c. Each function moves the cursor and returns its new entry. If there is no such
 * entry, it returns NULL and the cursor does not move. */

const BtTrackEntry *bt_cursor_seek(BtRecording *recording, BtCursor *cursor, int32_t turn);
/* `way` is 1 or -1. */
const BtTrackEntry *bt_cursor_step(BtRecording *recording, BtCursor *cursor, int way);

/* --- playback.c */

struct BtPlayback {
    BtRecording *recording;
    BtCursor cursor;
    BtAgent agent;    // its tree is NULL before the first move, and after damage
    int64_t shown_at; // the file offset of the entry whose state `agent` holds

    /* Optional: called before each tick is played, with the agent as it was just before that
     * tick. */
    void (*before_tick)(void *context, const BtAgent *agent, bool has_tick);
    void *context;
};

#endif
