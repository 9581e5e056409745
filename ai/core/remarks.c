/* A remark is a text in which a leaf explains what it did in a tick. A trace keeps a copy of each
 * node's latest remark, because the caller's text may be gone by the time that somebody asks why.
 *
 * The copies are stored in one block, each after the id of its node. When the block is full,
 * outdated copies are removed. So a tick allocates only if the latest remarks do not fit. */
#include "ai/core/trace.h"
#include "ai/expr/evaluate.h"

#include <string.h>

const char *bt_remark_text(const BtTrace *trace, const BtRemark *remark)
{
    return remark->text_at ? trace->texts + remark->text_at : NULL;
}

static int entry_size(const char *text)
{
    return (int)(sizeof(BtNodeId) + strlen(text) + 1);
}

static void drop_old_texts(BtTrace *trace)
{
    int kept = 0;
    for (int at = 0, size; at < trace->texts_used; at += size) {
        BtNodeId node = 0;
        memcpy(&node, trace->texts + at, sizeof node);
        const int text_at = at + (int)sizeof node;
        size = entry_size(trace->texts + text_at);
        if (trace->remarks[node].text_at != text_at)
            continue;
        memmove(trace->texts + kept, trace->texts + at, (size_t)size);
        trace->remarks[node].text_at = kept + (int)sizeof node;
        kept += size;
    }
    trace->texts_used = kept;
}

void bt_set_remark_text(BtTrace *trace, BtNodeId node, const char *text)
{
    BtRemark *remark = &trace->remarks[node];
    if (remark->text_at && strcmp(bt_remark_text(trace, remark), text) == 0)
        return;
    remark->text_at = 0;
    const int size = entry_size(text);
    if (trace->texts_used + size > trace->texts_capacity)
        drop_old_texts(trace);
    if (trace->texts_used + size > trace->texts_capacity) {
        trace->texts_capacity = 2 * (trace->texts_used + size);
        trace->texts = bt_resize(trace->texts, trace->texts_capacity, 1);
    }
    memcpy(trace->texts + trace->texts_used, &node, sizeof node);
    remark->text_at = trace->texts_used + (int)sizeof node;
    memcpy(trace->texts + remark->text_at, text, (size_t)size - sizeof node);
    trace->texts_used += size;
}

/* Reads all of the leaf's input keys, so that their values are in the trace. The leaf's explanation
 * may mention a key that the leaf did not read in this tick. */
static void note_read_keys(const BtTick *tick)
{
    BtTick aside = *tick; // a copy, so that tracing does not count towards the work limit
    aside.frame = &(BtFrame){.work = tick->frame->work};
    BT_EACH_PARAM (param, tick->node->type->params) {
        if (param->kind == BT_PARAM_KEY && param->use == BT_KEY_READS)
            bt_read(&aside, bt_argument(tick->node, param));
    }
}

void bt_remark_about(const BtTick *tick, const char *text, int32_t number, BtValue about)
{
    BtTrace *trace = tick->agent.trace;
    if (!trace || !text)
        return;
    if (strchr(text, '?'))
        note_read_keys(tick);
    bt_set_remark_text(trace, tick->node->id, text);
    BtRemark *remark = &trace->remarks[tick->node->id];
    remark->number = number;
    remark->moment = bt_trace_now(trace);
    remark->about = about;
    bt_trace_add(trace, tick->node->id, BT_EVENT_REMARKED);
}

void bt_remark(const BtTick *tick, const char *text, int32_t number)
{
    if (tick->agent.trace)
        bt_remark_about(tick, text, number, bt_unset());
}

BtStatus bt_fail(const BtTick *tick, const char *reason)
{
    bt_remark(tick, reason, 0);
    return BT_FAILURE;
}
