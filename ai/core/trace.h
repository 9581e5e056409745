#ifndef BT_CORE_TRACE_H
#define BT_CORE_TRACE_H

#include <bestiary/ai.h>

typedef struct {
    const char *text;
    int32_t number;
} BtRemark;

typedef struct {
    BtBelief belief; // only a key's has more than a value
    uint32_t round;  // the tick in which it was worked out, or 0 if it never was
    bool ran_out;    // the tick had done too much to finish it
} BtNotedTerm;

/* What the digests so far have learned of one node. */
typedef struct {
    BtEvent event;
    int32_t turn;
    int32_t since;
    uint32_t round;         // the tick in which `event` happened
    uint32_t started_round; // the tick in which its latest run began
    bool in_run;
    bool has_remark;     // the remark belongs to `event`
    bool remark_pending; // the remark belongs to the result that is still to come
} BtHistory;

struct BtTrace {
    const BtTree *tree;

    // Written by the tick.
    int32_t turn;
    uint32_t round; // counts ticks
    BtRecord *records;
    int count;
    int capacity;
    BtRemark *remarks;  // for each node, the latest
    BtNotedTerm *terms; // for each term of an expression, the latest
    BtBelief *reads;    // for each key, what a leaf last read there
    BtValue *cells;     // of all the sheets: see sheet.h
    int *sheet_rows;    // for each node, how many are in use

    // Written by the digest.
    BtHistory *history; // for each node
    int digested;       // how many of the records
    uint32_t digested_round;
    BtNodeId decider;
    bool is_spent;
};

static inline void bt_trace_add(BtTrace *trace, BtNodeId node, BtEvent event)
{
    if (trace && trace->count < trace->capacity)
        trace->records[trace->count++] = (BtRecord){(uint16_t)node, (uint16_t)event};
}

static inline void bt_trace_begin(BtTrace *trace, int32_t turn)
{
    trace->turn = turn;
    trace->round++;
    trace->count = 0;
    trace->digested = 0;
}

#endif
