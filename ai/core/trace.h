/* The layout of a trace. A tick writes a record (BtRecord) for each event, and a note (BtNote) for
 * each value that it uses. Later, bt_trace_digest turns the records into each node's history. A
 * note's timestamp (BtMoment) tells which visit to a node it belongs to. */
#ifndef BT_CORE_TRACE_H
#define BT_CORE_TRACE_H

#include "ai/core/tree.h"

#include <bestiary/trace.h>

typedef struct {
    int32_t turn;
    uint32_t round; // the number of the tick; 0 means never
    int32_t step;   // how many records the tick had written before this moment
} BtMoment;

typedef struct {
    int text_at; // the offset of the node's explanation in the trace's `texts`, or 0 for none
    int32_t number;
    BtMoment moment;
    BtValue about;
} BtRemark;

/* A traced value: the result of part of an expression, or what a node read from or wrote to a
 * key. */
typedef struct {
    BtBelief belief; // its source and turn are set only if the value is a key's
    BtMoment moment;
    bool ran_out; // the tick reached its work limit before the value was known
} BtNote;

typedef struct {
    BtEvent event;      // how the visit ended; never BT_EVENT_HALTED
    BtMoment ended;     // its round is 0 if there was no visit
    int32_t first_step; // the index of the visit's first record; `ended.step` is its last
    int32_t activation; // the number of the tick within its turn, counting from 1
} BtVisit;

/* What is known about one node, from the records that bt_trace_digest has processed so far. */
typedef struct {
    BtVisit latest, earlier;
    BtMoment began;     // when the node's latest run began
    BtMoment halted;    // when the node was halted, if that was after its latest visit
    int32_t changed_on; // the last turn on which it began to fail, or stopped failing; or 0
    bool in_run;
    bool may_be_older; // the run may have begun before `began`, in a tick missing from the history
} BtHistory;

struct BtTrace {
    const BtTree *tree;

    // The tick writes these fields.
    int32_t turn;
    uint32_t round; // counts ticks
    int32_t activation;
    BtRecord *records;
    int count;
    int capacity;
    BtRemark *remarks; // each node's latest explanation of what it did
    char *texts;       // the remarks' texts: see remarks.c
    int texts_used, texts_capacity;
    BtNote *terms;                 // each expression term's latest value
    BtNote *fields;                // the latest value of each node's key fields
    BtNote *host_keys;             // the percepts' values, saved when a tick resumes a running tree
    BtValue *cells;                // the cells of all score tables: see score_table.h
    BtScoreTableUse *score_tables; // for each node

    // bt_trace_digest writes these fields, from the tick's records.
    BtHistory *history; // for each node
    int digested;       // how many records it has processed
    uint32_t digested_round;
    uint32_t unsure_round; // the number of a tick that follows a gap in `history`
    uint32_t blank_round;  // the number of the last tick before a reload
    BtNodeId decider;
    bool is_spent;

    // What is being recorded; NULL until the agent is ticked while a recorder is open.
    struct BtTape *tape;
};

static inline void bt_trace_add(BtTrace *trace, BtNodeId node, BtEvent event)
{
    if (trace && trace->count < trace->capacity)
        trace->records[trace->count++] = (BtRecord){(uint16_t)node, (uint16_t)event};
}

static inline void bt_trace_begin(BtTrace *trace, int32_t turn)
{
    trace->activation = trace->turn == turn ? trace->activation + 1 : 1;
    trace->turn = turn;
    trace->round++;
    trace->count = 0;
    trace->digested = 0;
}

static inline BtMoment bt_trace_now(const BtTrace *trace)
{
    return (BtMoment){trace->turn, trace->round, trace->count};
}

/* Notes the value that the current node has read from `key` or, unless `is_read`, written to it. */
void bt_note_key(const BtTick *tick, BtKey key, const BtBelief *belief, bool is_read);

/* Returns the traced value of the key that the node's field `param` names. */
BtNote *bt_field_note(const BtTrace *trace, const BtNode *node, const BtParam *param);

/* Notes the current values of the host's keys. An explanation can then say that a condition from an
 * earlier tick no longer holds, without asking the host, whose state may have changed since. */
void bt_note_host_keys(const BtAgent *agent);
/* Stores a copy of `text` as the node's remark, which is its own explanation of what it did. */
void bt_set_remark_text(BtTrace *trace, BtNodeId node, const char *text);
/* Returns NULL if there is no remark. The text is valid until the next tick. */
const char *bt_remark_text(const BtTrace *trace, const BtRemark *remark);
/* Gives each node field that names a key its own index in a trace's `fields` array. */
void bt_lay_out_notes(BtTree *tree);

/* --- Reading a trace, after bt_trace_digest has processed it */

static inline bool bt_is_in_visit(BtMoment moment, const BtVisit *visit)
{
    return moment.round != 0 && moment.round == visit->ended.round &&
           moment.turn == visit->ended.turn && moment.step >= visit->first_step &&
           moment.step <= visit->ended.step;
}

static inline bool bt_was_called(const BtVisit *visit)
{
    return visit && bt_event_is_result(visit->event);
}

/* The status that the parent got from a visit that ended with `event`. */
static inline BtStatus bt_status_of(BtEvent event)
{
    static const BtStatus statuses[BT_EVENT_NONE + 1] = {
        [BT_EVENT_SUCCEEDED] = BT_SUCCESS,
        [BT_EVENT_RAN] = BT_RUNNING,
        [BT_EVENT_DEFERRED] = BT_RUNNING,
        [BT_EVENT_PAUSED] = BT_RUNNING,
    }; // all the others are BT_FAILURE
    return statuses[event];
}

static inline bool bt_has_failed(const BtVisit *visit)
{
    return visit && bt_status_of(visit->event) == BT_FAILURE;
}

/* Whether the moment lies in the node's latest run. */
bool bt_is_in_run(const BtTrace *trace, BtMoment moment, const BtNode *node);

/* The next four functions return NULL if there was no such visit. */
const BtVisit *bt_latest_visit(const BtTrace *trace, const BtNode *node);

/* Returns the node's last visit within `parents`, which is one visit to the node's parent and may
 * be NULL. */
const BtVisit *bt_visit_during(const BtTrace *trace, const BtNode *node, const BtVisit *parents);

/* The node's last visit within its parent's latest visit. */
const BtVisit *bt_visit_as_child(const BtTrace *trace, const BtNode *node);

/* The node's visit in the latest tick of the root. For a service, its visit in this turn. */
const BtVisit *bt_current_visit(const BtTrace *trace, const BtNode *node);

/* Returns the explanation that the node gave during `visit`, or NULL. */
const BtRemark *bt_remark_in(const BtTrace *trace, const BtNode *node, const BtVisit *visit);

#endif
