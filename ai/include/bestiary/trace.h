/* A trace of one agent's ticks. A tick writes small records, and all views are built from them. */
#ifndef BESTIARY_TRACE_H
#define BESTIARY_TRACE_H

#include "mind.h"

BT_BEGIN_DECLS

typedef enum {
    BT_EVENT_FAILED = BT_FAILURE,
    BT_EVENT_SUCCEEDED = BT_SUCCESS,
    BT_EVENT_RAN = BT_RUNNING,
    BT_EVENT_IF_FALSE,
    BT_EVENT_WHILE_FALSE,
    BT_EVENT_DEFERRED, // an action was reached after the turn was spent
    BT_EVENT_PAUSED,   // a sequence stopped before this child, until the next turn
    BT_EVENT_HALTED,
    BT_EVENT_SPENT,
    BT_EVENT_REMARKED,
    BT_EVENT_NONE,
} BtEvent;

/* The events' names, such as "failed" and "if_false", up to BT_EVENT_HALTED; ends with NULL. */
extern const char *const bt_event_names[];

typedef struct {
    uint16_t node;
    uint16_t event; // a BtEvent
} BtRecord;

/* What the trace knows of one node. */
typedef struct {
    BtEvent event; // how its latest visit ended, or BT_EVENT_NONE if it has had none
    bool is_fresh; // whether that visit was in the latest tick
    bool is_start; // whether the latest tick started the node, with its preconditions met
    int32_t turn;  // the turn on which `event` happened
    int32_t since; // the turn on which its latest run began
} BtReport;

/* `tree` must outlive the trace. */
BtTrace *bt_trace_create(const BtTree *tree);
BtTrace *bt_trace_copy(const BtTrace *trace);
void bt_trace_destroy(BtTrace *trace);
size_t bt_trace_size(const BtTrace *trace);

/* The latest tick's records, in order. Every leaf that was visited has one. A parent that only
 * passes on its children's results may have none, but bt_trace_report still gives its result. */
const BtRecord *bt_trace_records(const BtTrace *trace, int *count);

/* Updates the reports from the latest tick. Call this before asking for a report; explanations call
 * it themselves. The reports know when a run began only if you call this after every tick. */
void bt_trace_digest(BtTrace *trace);

BtReport bt_trace_report(const BtTrace *trace, BtNodeId node);
/* The leaf that spent the turn in the latest tick. If no leaf did, the last node that returned
 * running or success. If there is none, BT_NO_NODE. */
BtNodeId bt_trace_decider(const BtTrace *trace);

BT_END_DECLS

#endif
