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
/* Returns NULL after reporting an error. A file that was cut short opens up to its last whole
 * entry. */
BtRecording *bt_recording_open(const char *path, BtDiagnostics *diagnostics);
void bt_recording_close(BtRecording *recording);

typedef enum {
    BT_RECORDING_SAME,
    BT_RECORDING_GREW,
    BT_RECORDING_REPLACED, // the host has begun another, so open the file again
} BtRecordingChange;

/* Takes in whatever the host has written since. */
BtRecordingChange bt_recording_update(BtRecording *recording);

typedef struct {
    BtRegistry *registry; // of stubs
    const char *const
        *file_fields; // the `host_fields`; this list grows in place as trees are played
    int agent_count;
    int32_t first_turn, last_turn;
    bool is_finished;    // the host closed it
    const char *problem; // damage that has been found since it was opened, or NULL
} BtRecordingInfo;

typedef struct {
    uint32_t id;
    const char *name;
    int32_t first_turn, last_turn;
} BtRecordedAgent;

/* What these two return lasts until the next update. Agents are in order of appearance. */
BtRecordingInfo bt_recording_info(const BtRecording *recording);
BtRecordedAgent bt_recording_agent(const BtRecording *recording, int index);

/* The recorded turn that is so many recorded turns after `turn`, or before it; as far as there are
 * any. With 0 steps, it is the last one up to `turn`, or else the first. */
int32_t bt_recording_step(BtRecording *recording, int32_t turn, int steps);
/* The latest scene up to that turn, or "". It lasts until the next call. */
const char *bt_recording_scene(BtRecording *recording, int32_t turn);

/* One agent, just after one of its ticks. */
typedef struct BtPlayback BtPlayback;

BtPlayback *bt_playback_create(BtRecording *recording, int index);
void bt_playback_destroy(BtPlayback *playback);

/* Each moves to a tick, and returns the agent, or NULL if there is no such tick. The agent lasts
 * until the next move, but its tree lasts as long as the recording. The paths of the tree's files
 * lead to the host's own. */

/* The last tick up to that turn. */
const BtAgent *bt_playback_seek(BtPlayback *playback, int32_t turn);
/* The next tick, or at first the first. */
const BtAgent *bt_playback_next(BtPlayback *playback);
/* That many ticks back, or else the first. */
const BtAgent *bt_playback_rewind(BtPlayback *playback, int ticks);

/* --- Ticks edited trees on the recorded inputs */

typedef struct {
    void *context;
    /* The tree to try instead of a recorded one, or NULL to give up. It must outlive the rerun. */
    const BtTree *(*edited)(void *context, const BtTree *recorded);
    int32_t last_turn;
} BtRerunPlan;

typedef struct {
    int64_t ticks; // how many went the same way
    int32_t turn;  // of the one that did not
    /* At most one of these two is set. The caller frees all four. */
    char *difference; // such as: it chose "flee"; before, it chose "chase"
    char *missing;    // what the tree asked for, which was not recorded
    char *reason_before, *reason_now;
} BtRerun;

BtRerun bt_recording_rerun(BtRecording *recording, int index, const BtRerunPlan *plan);

BT_END_DECLS

#endif
