/* While a recorder is open, each trace has a tape: a buffer that captures one tick. It holds the
 * agent's state just before the tick, and the tick's calls to the host. bt_record then copies the
 * tape into the recording. */
#ifndef BT_RECORD_TAPE_H
#define BT_RECORD_TAPE_H

#include "ai/record/codec.h"

typedef enum {
    BT_TAPE_READY,   // the tape will capture the next tick
    BT_TAPE_TICKING, // the tape has captured the latest tick, which awaits bt_record
    BT_TAPE_IDLE,    // bt_record missed a tick, so capturing stops until it is next called
} BtTapeState;

typedef struct BtTape {
    BtTapeState state;
    BtCodec codec;    // the bytes of the agent's next entry in the recording
    bool is_keyframe; // that entry holds the whole state, and not only the changes
    BtAgent copy;     // the agent as it was last coded; its host is a BtStubHost
    uint32_t round;   // the number of the latest tick that was captured or recorded
    bool has_gap;     // the trace changed outside a captured tick, so a keyframe is needed

    // The latest entry that was recorded from this tape.
    int recorder; // the number of the recorder, from 1
    uint32_t id;
    int64_t entry_at;
    int entries; // how many entries have been recorded since the last keyframe, including it
} BtTape;

void bt_tape_destroy(BtTape *tape);

/* Call this before the trace begins a tick. */
void bt_tape_begin_tick(const BtAgent *agent);
/* Returns the stub host in which to log this tick's calls to the real host, or NULL if the tick is
 * not being captured. */
BtStubHost *bt_tape_listener(BtTrace *trace);
/* Completes the entry in the tape's `codec`, for that recorder and agent id. Returns true if the
 * entry holds a tick, and false if it holds only the agent's current state. */
bool bt_tape_finish(const BtAgent *agent, int recorder, uint32_t id);

/* Each logs one call to the host, and its result. */
void bt_tape_function(BtStubHost *listener, const BtFunction *function, const BtValue *arguments,
                      int count, BtValue result);
void bt_tape_group(BtStubHost *listener, const BtGroup *group, const BtValue *members, int count);

#endif
