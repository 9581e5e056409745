/* Codes a whole trace, or what one tick has added to it. */
#include "ai/core/score_table.h"
#include "ai/core/trace.h"
#include "ai/record/format.h"

typedef struct {
    BtCodec *codec;
    BtTrace *trace;
    bool is_whole; // otherwise, only what the latest tick wrote is coded
} Coder;

static bool is_wanted(const Coder *coder, BtMoment moment)
{
    return coder->is_whole ? moment.round != 0 : moment.round == coder->trace->round;
}

/* Codes a tick's number (its `round`) as a distance back from the latest tick. */
static uint32_t code_round(const Coder *coder, uint32_t round)
{
    const uint32_t age =
        (uint32_t)bt_code_number(coder->codec, round ? coder->trace->round - round + 2 : 0);
    return age ? coder->trace->round + 2 - age : 0;
}

static BtMoment code_moment(const Coder *coder, BtMoment moment)
{
    moment.round = coder->is_whole ? code_round(coder, moment.round) : coder->trace->round;
    if (moment.round == 0)
        return (BtMoment){0};
    moment.turn = coder->is_whole ? bt_code_integer(coder->codec, moment.turn, 0, BT_LARGEST)
                                  : coder->trace->turn;
    moment.step = bt_code_integer(coder->codec, moment.step, 0, BT_LARGEST);
    return moment;
}

static void code_records(const Coder *coder)
{
    enum {
        EVENTS = 16
    };
    BtTrace *trace = coder->trace;
    trace->count = bt_code_integer(coder->codec, trace->count, 0, trace->capacity);
    for (BtRecord *record = trace->records; record < trace->records + trace->count; record++) {
        const uint64_t both =
            bt_code_number(coder->codec, (uint64_t)record->node * EVENTS + record->event);
        if (!coder->codec->is_writing)
            *record = (BtRecord){(uint16_t)(both / EVENTS % (uint64_t)trace->tree->nodes.count),
                                 (uint16_t)(both % EVENTS % BT_EVENT_NONE)};
    }
}

static void code_notes(const Coder *coder, BtNote *notes, int count)
{
    BtChanges changes = bt_changes_begin(coder->codec);
    for (int i = 0; i < count; i++) {
        if (!bt_changes_include(&changes, i, is_wanted(coder, notes[i].moment)))
            continue;
        notes[i].belief = bt_code_belief(coder->codec, notes[i].belief);
        notes[i].moment = code_moment(coder, notes[i].moment);
        notes[i].ran_out = bt_code_flag(coder->codec, notes[i].ran_out);
    }
    bt_changes_end(&changes);
}

/* Whether any node may have a remark (see bt_remark) to code. Scanning the tick's records is
 * quicker than checking every node. */
static bool may_have_remarks(const Coder *coder)
{
    const BtTrace *trace = coder->trace;
    bool may = coder->is_whole || !coder->codec->is_writing || trace->count == trace->capacity;
    for (int i = 0; i < trace->count; i++)
        may |= trace->records[i].event == BT_EVENT_REMARKED;
    return may;
}

static void code_remarks(const Coder *coder)
{
    BtTrace *trace = coder->trace;
    const int count = may_have_remarks(coder) ? trace->tree->nodes.count : 0;
    BtChanges changes = bt_changes_begin(coder->codec);
    for (BtNodeId node = 0; node < count; node++) {
        BtRemark *remark = &trace->remarks[node];
        if (!bt_changes_include(&changes, node,
                                remark->text_at && is_wanted(coder, remark->moment)))
            continue;
        const char *text = bt_code_text(coder->codec, bt_remark_text(trace, remark));
        if (!coder->codec->is_writing)
            bt_set_remark_text(trace, node, text ? text : "");
        remark->number = bt_code_integer(coder->codec, remark->number, INT32_MIN, INT32_MAX);
        remark->moment = code_moment(coder, remark->moment);
        remark->about = bt_code_value(coder->codec, remark->about);
    }
    bt_changes_end(&changes);
}

static void code_score_tables(const Coder *coder)
{
    BtTrace *trace = coder->trace;
    BtChanges changes = bt_changes_begin(coder->codec);
    for (BtNodeId id = 0; trace->tree->score_table_cells > 0 && id < trace->tree->nodes.count;
         id++) {
        const BtNode *node = bt_node_at(trace->tree, id);
        BtScoreTableUse *use = &trace->score_tables[id];
        if (!bt_changes_include(&changes, id,
                                node->score_table.rows > 0 &&
                                    (coder->is_whole || use->turn == trace->turn)))
            continue;
        use->turn = bt_code_integer(coder->codec, use->turn, 0, BT_LARGEST);
        use->rows = bt_code_integer(coder->codec, use->rows, 0, node->score_table.rows);
        BtValue *cells = &trace->cells[node->score_table_at];
        for (int i = 0; i < use->rows * node->score_table.columns; i++)
            cells[i] = bt_code_value(coder->codec, cells[i]);
    }
    bt_changes_end(&changes);
}

static void code_what_ticks_write(const Coder *coder)
{
    const BtTree *tree = coder->trace->tree;
    code_records(coder);
    // Code only the terms and keys that belong to nodes. Those of the host's own expressions come
    // after them, and are left out.
    code_notes(coder, coder->trace->terms, tree->node_terms > 1 ? tree->node_terms : 0);
    code_notes(coder, coder->trace->fields, tree->key_fields);
    code_notes(coder, coder->trace->host_keys,
               tree->used_host_keys.count > 0 || !coder->codec->is_writing ? tree->named_keys + 1
                                                                           : 0);
    code_remarks(coder);
    code_score_tables(coder);
}

void bt_code_tick(BtCodec *codec, BtTrace *trace, BtStubHost *host)
{
    code_what_ticks_write(&(Coder){codec, trace});
    bt_code_calls(codec, host);
}

static BtVisit code_visit(const Coder *coder, BtVisit visit)
{
    visit.ended = code_moment(coder, visit.ended);
    if (visit.ended.round == 0)
        return (BtVisit){0};
    visit.event = (BtEvent)bt_code_integer(coder->codec, (int32_t)visit.event, 0, BT_EVENT_PAUSED);
    visit.first_step = bt_code_integer(coder->codec, visit.first_step, 0, BT_LARGEST);
    visit.activation = bt_code_integer(coder->codec, visit.activation, 0, BT_LARGEST);
    return visit;
}

static void code_history(const Coder *coder, BtHistory *history)
{
    history->latest = code_visit(coder, history->latest);
    history->earlier = code_visit(coder, history->earlier);
    history->began = code_moment(coder, history->began);
    history->halted = code_moment(coder, history->halted);
    history->changed_on = bt_code_integer(coder->codec, history->changed_on, 0, BT_LARGEST);
    history->in_run = bt_code_flag(coder->codec, history->in_run);
    history->may_be_older = bt_code_flag(coder->codec, history->may_be_older);
}

void bt_code_trace(BtCodec *codec, BtTrace *trace)
{
    const Coder coder = {codec, trace, .is_whole = true};
    trace->turn = bt_code_integer(codec, trace->turn, 0, BT_LARGEST);
    trace->round = (uint32_t)bt_code_number(codec, trace->round);
    trace->activation = bt_code_integer(codec, trace->activation, 0, BT_LARGEST);
    trace->unsure_round = code_round(&coder, trace->unsure_round);
    trace->blank_round = code_round(&coder, trace->blank_round);
    trace->decider =
        bt_code_integer(codec, trace->decider, BT_NO_NODE, trace->tree->nodes.count - 1);
    trace->is_spent = bt_code_flag(codec, trace->is_spent);
    for (BtNodeId node = 0; node < trace->tree->nodes.count; node++)
        code_history(&coder, &trace->history[node]);
    code_what_ticks_write(&coder);
    trace->digested_round = trace->round;
    trace->digested = trace->count;
}
