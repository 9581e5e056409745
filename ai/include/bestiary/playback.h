/* Reads what a recorder wrote, without the host's code. Like <bestiary/tools.h>, this header may
 * change. A recording is only data: nothing in it makes the reader open another file. */
#ifndef BESTIARY_PLAYBACK_H
#define BESTIARY_PLAYBACK_H

#include "stubs.h"

BT_BEGIN_DECLS

/* An open file, of which only an index is in memory. */
typedef struct BtRecording BtRecording;

/* Whether the file begins as a recording does. */
bool bt_is_recording(const char *path);
/* Returns NULL after reporting an error. If the file was cut short, everything before its
 * incomplete last part can still be read. */
BtRecording *bt_recording_open(const char *path, BtDiagnostics *diagnostics);
void bt_recording_close(BtRecording *recording);

typedef enum {
    BT_RECORDING_SAME,
    BT_RECORDING_GREW,
    BT_RECORDING_REPLACED, // the host has begun a new recording, so open the file again
} BtRecordingChange;

/* Reads whatever the host has added to the file since it was opened or last updated. */
BtRecordingChange bt_recording_update(BtRecording *recording);

typedef struct {
    BtRegistry *registry; // a registry of stubs: see stubs.h
    /* The `host_fields` (see BtLoadOptions) for loading the recorded trees. The list grows in place
     * as playback loads more trees. */
    const char *const *file_fields;
    int agent_count;
    int32_t first_turn, last_turn;
    bool is_finished;    // the host has closed the recorder
    const char *problem; // damage found since the file was opened, or NULL
} BtRecordingInfo;

typedef struct {
    uint32_t id;
    const char *name;
    int32_t first_turn, last_turn;
} BtRecordedAgent;

/* The results of these two functions are valid until the next update. Agents are numbered in the
 * order in which they first appear. */
BtRecordingInfo bt_recording_info(const BtRecording *recording);
BtRecordedAgent bt_recording_agent(const BtRecording *recording, int index);

/* Moves `steps` recorded turns forward from `turn`, or back if `steps` is negative, and returns the
 * turn that it reaches. It stops at either end of the recording. With 0 steps, it returns the last
 * recorded turn at or before `turn`, or else the first recorded turn. */
int32_t bt_recording_step(BtRecording *recording, int32_t turn, int steps);
/* The latest picture from bt_record_scene at or before `turn`, or "". The text lasts until the next
 * call. */
const char *bt_recording_scene(BtRecording *recording, int32_t turn);

/* A position in one agent's recorded ticks. It holds the agent as it was just after that tick. */
typedef struct BtPlayback BtPlayback;

BtPlayback *bt_playback_create(BtRecording *recording, int index);
void bt_playback_destroy(BtPlayback *playback);

/* Each function below moves to a tick, and returns the agent, or NULL if there is no such tick. The
 * agent lasts until the next move, but its tree lasts as long as the recording. The tree's file
 * paths are those of the host's original files. */

/* The last tick up to that turn. */
const BtAgent *bt_playback_seek(BtPlayback *playback, int32_t turn);
/* The next tick. A new playback moves to the first tick. */
const BtAgent *bt_playback_next(BtPlayback *playback);
/* Goes back `ticks` ticks, but no further than the first tick. */
const BtAgent *bt_playback_rewind(BtPlayback *playback, int ticks);

/* --- Reruns: ticking an edited tree on the recorded inputs */

typedef struct {
    void *context;
    /* The tree to try instead of a recorded one, or NULL to give up. It must outlive the rerun. */
    const BtTree *(*edited)(void *context, const BtTree *recorded);
    int32_t last_turn;
} BtRerunPlan;

typedef struct {
    int64_t ticks; // how many ticks went the same way as in the recording
    int32_t turn;  // the turn of the first tick that did not
    /* At most one of `difference` and `missing` is set. The caller frees all four strings. */
    char *difference; // such as: it chose "flee"; before, it chose "chase"
    char *missing;    // describes something that the rerun needed, but that was not recorded
    char *reason_before, *reason_now;
} BtRerun;

BtRerun bt_recording_rerun(BtRecording *recording, int index, const BtRerunPlan *plan);

BT_END_DECLS

#endif
