/* While a recorder is open, each trace has a tape. The tape notes how the agent is just before a
 * tick, and what the tick asks of the host. bt_record then takes the tick from the tape. */
#ifndef BT_RECORD_TAPE_H
#define BT_RECORD_TAPE_H

#include "ai/record/codec.h"

typedef enum {
    BT_TAPE_READY,   // it will follow the next tick
    BT_TAPE_TICKING, // it has followed the latest tick, which is not recorded yet
    BT_TAPE_IDLE,    // a tick went unrecorded, so it costs nothing until bt_record is next called
} BtTapeState;

typedef struct BtTape {
    BtTapeState state;
    BtCodec codec;    // the body of the next entry
    bool is_keyframe; // that body is a keyframe's
    BtAgent copy;     // as it was last coded, with a stub for a host
    uint32_t round;   // of the latest tick that was followed or recorded
    bool has_gap;     // the trace has been changed in some way that a tick's entry cannot hold

    // Its latest entry.
    int recorder; // the number of the recorder, from 1
    uint32_t id;
    int64_t entry_at;
    int entries; // since the last keyframe, counting that
} BtTape;

void bt_tape_destroy(BtTape *tape);

/* Call this before the trace begins a tick. */
void bt_tape_begin_tick(const BtAgent *agent);
/* Where to note the calls of this part of a tick, or NULL. */
BtStubHost *bt_tape_listener(BtTrace *trace);
/* Completes the body of an entry for that recorder and id, and returns whether it has a tick. */
bool bt_tape_finish(const BtAgent *agent, int recorder, uint32_t id);

/* Each notes a question, and the host's answer. */
void bt_tape_function(BtStubHost *listener, const BtFunction *function, const BtValue *arguments,
                      int count, BtValue result);
void bt_tape_group(BtStubHost *listener, const BtGroup *group, const BtValue *members, int count);

#endif
