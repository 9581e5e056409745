#include "ai/core/trace.h"

#include "ai/record/tape.h"

/* Ticking a node once adds at most four records to the trace, and a node is seldom ticked more than
 * twice in a turn. If deeply nested loops need more room, the tick still runs correctly, but its
 * last records are lost. */
enum {
    RECORDS_PER_NODE = 8,
    SPARE_RECORDS = 64,
};

/* The space reserved for the texts in which leaves explain themselves, in bytes. */
enum {
    TEXT_PER_NODE = 24,
    SPARE_TEXT = 512,
};

/* A trace's arrays, each with its length. */
// clang-format off
#define ARRAYS(ARRAY, trace)                        \
    ARRAY(records, (trace)->capacity)               \
    ARRAY(remarks, (trace)->tree->nodes.count)      \
    ARRAY(texts, (trace)->texts_capacity)           \
    ARRAY(terms, (trace)->tree->terms.count)        \
    ARRAY(fields, (trace)->tree->key_fields)        \
    ARRAY(host_keys, (trace)->tree->keys.count)     \
    ARRAY(cells, (trace)->tree->score_table_cells)  \
    ARRAY(score_tables, (trace)->tree->nodes.count) \
    ARRAY(history, (trace)->tree->nodes.count)
// clang-format on

BtTrace *bt_trace_create(const BtTree *tree)
{
    BtTrace *trace = bt_allocate(1, sizeof *trace);
    trace->tree = tree;
    trace->capacity = tree->nodes.count * RECORDS_PER_NODE + SPARE_RECORDS;
    trace->texts_capacity = tree->nodes.count * TEXT_PER_NODE + SPARE_TEXT;
    trace->decider = BT_NO_NODE;
#define ALLOCATE(array, count) trace->array = bt_allocate(count, sizeof *trace->array);
    ARRAYS(ALLOCATE, trace)
    return trace;
}

BtTrace *bt_trace_copy(const BtTrace *trace)
{
    BtTrace *copy = bt_duplicate(trace, 1, sizeof *trace);
    copy->tape = NULL;
#define COPY(array, count) copy->array = bt_duplicate(trace->array, count, sizeof *trace->array);
    ARRAYS(COPY, trace)
    return copy;
}

void bt_trace_destroy(BtTrace *trace)
{
    if (!trace)
        return;
#define RELEASE(array, count) bt_free(trace->array);
    ARRAYS(RELEASE, trace)
    bt_tape_destroy(trace->tape);
    bt_free(trace);
}

size_t bt_trace_size(const BtTrace *trace)
{
    size_t size = sizeof *trace;
#define MEASURE(array, count) size += (size_t)(count) * sizeof *trace->array;
    ARRAYS(MEASURE, trace)
    return size;
}

const BtRecord *bt_trace_records(const BtTrace *trace, int *count)
{
    // Hide the placeholder root of an empty tree.
    *count = bt_is_empty(trace->tree) ? 0 : trace->count;
    return trace->records;
}

void bt_lay_out_notes(BtTree *tree)
{
    for (BtNodeId id = 0; id < tree->nodes.count; id++) {
        tree->nodes.items[id].key_fields_at = tree->key_fields;
        BT_EACH_PARAM (param, bt_node_type(tree, id)->params)
            tree->key_fields += param->kind == BT_PARAM_KEY;
    }
    for (BtKey key = 1; key <= tree->named_keys; key++) {
        if (bt_is_kept_by_host(tree, key) && tree->keys.items[key].is_used &&
            !tree->keys.items[key].table)
            *BT_PUSH(tree->used_host_keys) = key;
    }
}

BtNote *bt_field_note(const BtTrace *trace, const BtNode *node, const BtParam *param)
{
    BtNote *note = &trace->fields[node->key_fields_at];
    for (const BtParam *before = node->type->params; before < param; before++)
        note += before->kind == BT_PARAM_KEY;
    return note;
}

void bt_note_key(const BtTick *tick, BtKey key, const BtBelief *belief, bool is_read)
{
    const BtTrace *trace = tick->agent.trace;
    BT_EACH_PARAM (param, tick->node->type->params) {
        if (param->kind == BT_PARAM_KEY && (param->use == BT_KEY_READS) == is_read &&
            bt_argument(tick->node, param) == key)
            *bt_field_note(trace, tick->node, param) =
                (BtNote){*belief, .moment = bt_trace_now(trace)};
    }
}

void bt_note_host_keys(const BtAgent *agent)
{
    for (int i = 0; i < agent->tree->used_host_keys.count; i++) {
        const BtKey key = agent->tree->used_host_keys.items[i];
        agent->trace->host_keys[key] = (BtNote){{.value = bt_board_get(agent, key).value},
                                                .moment = bt_trace_now(agent->trace)};
    }
}
