/* The parts of the reader: the index of a file, a cursor on one of its tracks, and a playback. */
#ifndef BT_RECORD_RECORDING_H
#define BT_RECORD_RECORDING_H

#include "ai/record/format.h"

#include <bestiary/playback.h>

#include <stdio.h>

enum {
    BT_MOST_FILE_FIELDS = 256,
};

/* Some hundreds of a track's entries, of which the first is a keyframe. */
typedef struct {
    int64_t last_at; // the others are found by going back from here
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

/* Set `track`, and zero the rest. It starts before the first entry. */
typedef struct {
    const BtTrack *track;
    int span;
    BT_LIST(BtTrackEntry) entries; // those of that span
    int position;                  // in `entries`
} BtCursor;

typedef struct {
    int64_t at;
    BtTree *tree; // NULL until it is needed
} BtRecordedTree;

struct BtRecording {
    char *path;
    FILE *file;
    int64_t file_at;     // where the stream stands, or -1
    int64_t size;        // as it was last measured
    int64_t indexed;     // how many bytes are in the index
    int64_t last_at;     // the last entry of those, with its
    uint64_t last_frame; // size and checksum
    bool is_finished;
    char *problem;
    BT_LIST(uint8_t) entry; // the one that was read last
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

/* Notes the damage, unless some has been found already. Returns false. */
bool bt_recording_damaged(BtRecording *recording, int64_t at);
/* Reads the entry, and returns a codec that stands after its kind. That lasts until the next call.
 * If the entry is not of that kind, the codec is damaged. */
BtCodec bt_recording_read(BtRecording *recording, int64_t at, BtEntryKind kind);

/* --- cursor.c. Each move returns the entry, or NULL if there is none and the cursor has stayed. */

const BtTrackEntry *bt_cursor_seek(BtRecording *recording, BtCursor *cursor, int32_t turn);
/* `way` is 1 or -1. */
const BtTrackEntry *bt_cursor_step(BtRecording *recording, BtCursor *cursor, int way);

/* --- playback.c */

struct BtPlayback {
    BtRecording *recording;
    BtCursor cursor;
    BtAgent agent;    // its tree is NULL before the first move, and after damage
    int64_t shown_at; // the entry that the agent is from

    /* Optional: sees the agent as it was just before each tick that is played. */
    void (*before_tick)(void *context, const BtAgent *agent, bool has_tick);
    void *context;
};

#endif
