/* Saves a digested trace, so that a loaded game gives the same explanations as a game that was
 * never interrupted. */
#include "ai/base/fields.h"
#include "ai/base/json_writer.h"
#include "ai/base/stored.h"
#include "ai/core/score_table.h"
#include "ai/save/save.h"

#include <assert.h>

static void put_moment(BtText *out, const char *name, BtMoment moment)
{
    if (moment.round == 0)
        return;
    bt_put_open(out, name, '[');
    bt_put_nonzero(out, NULL, moment.turn);
    bt_put_nonzero(out, NULL, (int32_t)(moment.round & INT32_MAX));
    bt_put_nonzero(out, NULL, moment.step);
    bt_put_close(out, ']');
}

static BtMoment load_moment(const BtReader *reader, const BtJson *object, const char *name)
{
    const BtJson *json = bt_json_field(object, name);
    if (!json || json->count != 3)
        return (BtMoment){0};
    const BtJson *round = json->first->next;
    return (BtMoment){bt_load_number(reader, json->first, json, 0, BT_LARGEST),
                      (uint32_t)bt_load_number(reader, round, json, 0, INT32_MAX),
                      bt_load_number(reader, round->next, json, 0, BT_LARGEST)};
}

static void put_visit(BtText *out, const char *name, const BtVisit *visit)
{
    if (visit->ended.round == 0)
        return;
    bt_put_open(out, name, '{');
    bt_put_text(out, "event", bt_event_names[visit->event]);
    put_moment(out, "ended", visit->ended);
    bt_put_nonzero(out, "first_step", visit->first_step);
    bt_put_nonzero(out, "go", visit->activation);
    bt_put_close(out, '}');
}

static BtVisit load_visit(const BtReader *reader, const BtJson *json)
{
    const BtJson *name = bt_json_field(json, "event");
    const int event =
        name ? bt_json_to_choice(name, bt_event_names, "event", reader->diagnostics) : -1;
    if (event < 0 || event >= BT_EVENT_HALTED)
        return (BtVisit){0};
    return (BtVisit){(BtEvent)event, load_moment(reader, json, "ended"),
                     bt_load_field(reader, json, "first_step", BT_LARGEST),
                     bt_load_field(reader, json, "go", BT_LARGEST)};
}

/* Writes the table's cells row after row, as one list. */
static void put_score_table(BtText *out, const BtTrace *trace, const BtNode *node)
{
    if (bt_score_table_rows(trace, node) == 0)
        return;
    bt_put_nonzero(out, "sheet_turn", trace->score_tables[node->id].turn);
    bt_put_open(out, "sheet", '[');
    for (int cell = 0; cell < bt_score_table_rows(trace, node) * node->score_table.columns; cell++)
        bt_put_cell(out, trace->tree->registry, bt_score_table_row(trace, node, 0)[cell]);
    bt_put_close(out, ']');
}

static void load_score_table(const BtReader *reader, BtTrace *trace, const BtNode *node,
                             const BtJson *json)
{
    trace->score_tables[node->id].turn = bt_load_field(reader, json, "sheet_turn", BT_LARGEST);
    BtValue *row = NULL;
    int column = node->score_table.columns;
    BT_EACH_JSON (cell, bt_json_field(json, "sheet")) {
        if (column == node->score_table.columns) {
            row = bt_score_table_add_row(trace, node);
            column = 0;
        }
        if (!row)
            return;
        row[column++] = bt_load_cell(reader, cell);
    }
}

static void put_node(BtText *out, const BtTrace *trace, BtNodeId node)
{
    const BtHistory *history = &trace->history[node];
    const BtRemark *remark = &trace->remarks[node];
    bt_put_open(out, NULL, '{');
    put_visit(out, "latest", &history->latest);
    put_visit(out, "earlier", &history->earlier);
    put_moment(out, "began", history->began);
    put_moment(out, "halted", history->halted);
    bt_put_nonzero(out, "changed_on", history->changed_on);
    bt_put_nonzero(out, "in_run", history->in_run);
    bt_put_nonzero(out, "may_be_older", history->may_be_older);
    if (remark->text_at) {
        bt_put_text(out, "remark", bt_remark_text(trace, remark));
        bt_put_nonzero(out, "number", remark->number);
        put_moment(out, "remarked", remark->moment);
    }
    if (remark->about.kind != BT_UNSET)
        bt_put_belief(out, "about", trace->tree->registry, &(BtBelief){.value = remark->about});
    put_score_table(out, trace, bt_node_at(trace->tree, node));
    bt_put_close(out, '}');
}

static void load_node(const BtReader *reader, BtTrace *trace, BtNodeId node, const BtJson *json)
{
    load_score_table(reader, trace, bt_node_at(trace->tree, node), json);
    trace->history[node] = (BtHistory){
        .latest = load_visit(reader, bt_json_field(json, "latest")),
        .earlier = load_visit(reader, bt_json_field(json, "earlier")),
        .began = load_moment(reader, json, "began"),
        .halted = load_moment(reader, json, "halted"),
        .changed_on = bt_load_field(reader, json, "changed_on", BT_LARGEST),
        .in_run = bt_load_field(reader, json, "in_run", 1),
        .may_be_older = bt_load_field(reader, json, "may_be_older", 1),
    };

    const BtJson *remark = bt_json_field(json, "remark");
    if (!remark || !remark->text)
        return;

    trace->remarks[node] = (BtRemark){

        .number = bt_load_number(reader, bt_json_field(json, "number"), json, INT32_MIN, INT32_MAX),
        .moment = load_moment(reader, json, "remarked"),
        .about = bt_belief_from_json(reader, bt_json_field(json, "about")).value,
    };
    bt_set_remark_text(trace, node, remark->text);
}

static void put_notes(BtText *out, const char *name, const BtTrace *trace, const BtNote *notes,
                      int count)
{
    bt_put_open(out, name, '[');
    for (const BtNote *note = notes; note < notes + count; note++) {
        bt_put_open(out, NULL, '{');
        put_moment(out, "at", note->moment);
        bt_put_nonzero(out, "ran_out", note->ran_out);
        if (!bt_belief_is_blank(&note->belief) || note->belief.expires != 0)
            bt_put_belief(out, "held", trace->tree->registry, &note->belief);
        bt_put_close(out, '}');
    }
    bt_put_close(out, ']');
}

static void load_notes(const BtReader *reader, const BtJson *list, BtNote *notes, int count)
{
    if (!list || list->count != count)
        return;
    BT_EACH_JSON (json, list) {
        notes->belief = bt_belief_from_json(reader, bt_json_field(json, "held"));
        notes->moment = load_moment(reader, json, "at");
        notes++->ran_out = bt_load_field(reader, json, "ran_out", 1);
    }
}

char *bt_trace_to_json(const BtTrace *trace)
{
    const BtTree *tree = trace->tree;
    BtText out = {0};
    bt_put_open(&out, NULL, '{');
    bt_put_nonzero(&out, "turn", trace->turn);
    bt_put_nonzero(&out, "round", (int32_t)(trace->round & INT32_MAX));
    bt_put_nonzero(&out, "blank_round", (int32_t)(trace->blank_round & INT32_MAX));
    bt_put_nonzero(&out, "go", trace->activation);
    bt_put_nonzero(&out, "decider", trace->decider + 1);
    bt_put_nonzero(&out, "spent", trace->is_spent);

    bt_put_open(&out, "nodes", '[');
    for (BtNodeId node = 0; node < tree->nodes.count; node++)
        put_node(&out, trace, node);
    bt_put_close(&out, ']');

    put_notes(&out, "terms", trace, trace->terms, tree->terms.count);
    put_notes(&out, "fields", trace, trace->fields, tree->key_fields);
    put_notes(&out, "host_keys", trace, trace->host_keys, tree->keys.count);
    bt_put_close(&out, '}');
    return bt_text_take(&out);
}

void bt_trace_from_json(const BtReader *reader, BtTrace *trace, const BtJson *json)
{
    assert(trace->round == 0);
    const BtTree *tree = trace->tree;
    const BtJson *nodes = bt_json_field(json, "nodes");
    const BtJson *terms = bt_json_field(json, "terms");
    // If another release compiled the expressions differently, the trace is dropped. This is safe,
    // because a trace does not affect what an agent does.
    if (!nodes || !terms || nodes->count != tree->nodes.count || terms->count != tree->terms.count)
        return;

    trace->turn = bt_load_field(reader, json, "turn", BT_LARGEST);
    trace->round = (uint32_t)bt_load_field(reader, json, "round", INT32_MAX);
    trace->digested_round = trace->round;
    trace->blank_round = (uint32_t)bt_load_field(reader, json, "blank_round", INT32_MAX);
    trace->activation = bt_load_field(reader, json, "go", BT_LARGEST);
    trace->decider = bt_load_field(reader, json, "decider", tree->nodes.count) - 1;
    trace->is_spent = bt_load_field(reader, json, "spent", 1);

    BtNodeId node = 0;
    BT_EACH_JSON (entry, nodes)
        load_node(reader, trace, node++, entry);
    load_notes(reader, terms, trace->terms, tree->terms.count);
    load_notes(reader, bt_json_field(json, "fields"), trace->fields, tree->key_fields);
    load_notes(reader, bt_json_field(json, "host_keys"), trace->host_keys, tree->keys.count);
    if (!bt_json_field(json, "fields"))
        bt_date_old_trace(reader, trace, json);
}
