/* A digested trace, so that a loaded game gives the same reasons as one that never stopped. */
#include "ai/core/trace.h"
#include "ai/base/fields.h"
#include "ai/base/stored.h"
#include "ai/core/sheet.h"
#include "ai/core/tree.h"
#include "ai/save/belief.h"
#include <assert.h>

static const char *const event_names[] = {
    "failed", "succeeded", "ran", "if_false", "while_false", "deferred", "paused", "halted", NULL,
};

/* Row after row, in one list. */
static void put_sheet(BtText *out, const BtTrace *trace, const BtNode *node)
{
    if (bt_sheet_rows(trace, node) == 0)
        return;
    bt_put_open(out, "sheet", '[');
    for (int cell = 0; cell < bt_sheet_rows(trace, node) * node->sheet.columns; cell++)
        bt_put_cell(out, trace->tree->registry, bt_sheet_row(trace, node, 0)[cell]);
    bt_put_close(out, ']');
}

static void put_history(BtText *out, const BtTrace *trace, BtNodeId node)
{
    const BtHistory *history = &trace->history[node];
    bt_put_open(out, NULL, '{');
    if (history->event != BT_EVENT_NONE)
        bt_put_text(out, "event", event_names[history->event]);
    bt_put_whole(out, "turn", history->turn);
    bt_put_whole(out, "since", history->since);
    bt_put_whole(out, "round", (int32_t)history->round);
    bt_put_whole(out, "started_round", (int32_t)history->started_round);
    bt_put_whole(out, "in_run", history->in_run);
    if (history->has_remark) {
        bt_put_text(out, "remark", trace->remarks[node].text);
        bt_put_whole(out, "number", trace->remarks[node].number);
    }
    put_sheet(out, trace, bt_node_at(trace->tree, node));
    bt_put_close(out, '}');
}

static void put_if_set(BtText *out, const char *name, const BtTrace *trace, const BtBelief *belief)
{
    if (belief->value.kind != BT_UNSET)
        bt_put_belief(out, name, trace->tree->registry, belief);
}

char *bt_trace_to_json(const BtTrace *trace)
{
    const BtTree *tree = trace->tree;
    BtText out = {0};
    bt_put_open(&out, NULL, '{');
    bt_put_whole(&out, "turn", trace->turn);
    bt_put_whole(&out, "round", (int32_t)trace->round);
    bt_put_whole(&out, "decider", trace->decider + 1);
    bt_put_whole(&out, "spent", trace->is_spent);

    bt_put_open(&out, "nodes", '[');
    for (BtNodeId node = 0; node < tree->nodes.count; node++)
        put_history(&out, trace, node);
    bt_put_close(&out, ']');

    bt_put_open(&out, "terms", '[');
    for (BtExpr term = 0; term < tree->terms.count; term++) {
        bt_put_open(&out, NULL, '{');
        bt_put_whole(&out, "round", (int32_t)trace->terms[term].round);
        bt_put_whole(&out, "ran_out", trace->terms[term].ran_out);
        put_if_set(&out, "held", trace, &trace->terms[term].belief);
        bt_put_close(&out, '}');
    }
    bt_put_close(&out, ']');

    bt_put_open(&out, "reads", '{');
    for (BtKey key = 1; key <= tree->named_keys; key++)
        put_if_set(&out, bt_key_name(tree, key), trace, &trace->reads[key]);
    bt_put_close(&out, '}');
    bt_put_open(&out, "computed", '[');
    for (BtKey key = tree->named_keys + 1; key < tree->keys.count; key++)
        bt_put_belief(&out, NULL, tree->registry, &trace->reads[key]);
    bt_put_close(&out, ']');
    bt_put_close(&out, '}');
    return bt_text_take(&out);
}

static void load_sheet(const BtReader *reader, BtTrace *trace, const BtNode *node,
                       const BtJson *cells)
{
    BtValue *row = NULL;
    int column = node->sheet.columns;
    BT_EACH_JSON (cell, cells) {
        if (column == node->sheet.columns) {
            row = bt_sheet_add_row(trace, node);
            column = 0;
        }
        if (!row)
            return;
        row[column++] = bt_load_cell(reader, cell);
    }
}

static void load_history(const BtReader *reader, BtTrace *trace, BtNodeId node, const BtJson *json)
{
    load_sheet(reader, trace, bt_node_at(trace->tree, node), bt_json_field(json, "sheet"));
    const BtJson *name = bt_json_field(json, "event");
    const BtJson *remark = bt_json_field(json, "remark");
    const int event =
        name ? bt_json_to_choice(name, event_names, "event", reader->diagnostics) : -1;
    trace->history[node] = (BtHistory){
        .event = event < 0 ? BT_EVENT_NONE : (BtEvent)event,
        .turn = bt_load_field(reader, json, "turn", BT_LARGEST),
        .since = bt_load_field(reader, json, "since", BT_LARGEST),
        .round = (uint32_t)bt_load_field(reader, json, "round", INT32_MAX),
        .started_round = (uint32_t)bt_load_field(reader, json, "started_round", INT32_MAX),
        .in_run = bt_load_field(reader, json, "in_run", 1),
        .has_remark = remark && remark->text,
    };
    if (remark && remark->text) {
        trace->remarks[node].text = bt_registry_text_of(
            reader->registry, bt_registry_text(reader->registry, remark->text).symbol);
        trace->remarks[node].number =
            bt_load_number(reader, bt_json_field(json, "number"), json, INT32_MIN, INT32_MAX);
    }
}

void bt_trace_from_json(const BtReader *reader, BtTrace *trace, const BtJson *json)
{
    assert(trace->round == 0);
    const BtTree *tree = trace->tree;
    const BtJson *nodes = bt_json_field(json, "nodes");
    const BtJson *terms = bt_json_field(json, "terms");
    // A release that compiles expressions otherwise starts afresh: a trace decides nothing.
    if (!nodes || !terms || nodes->count != tree->nodes.count || terms->count != tree->terms.count)
        return;
    trace->turn = bt_load_field(reader, json, "turn", BT_LARGEST);
    trace->round = (uint32_t)bt_load_field(reader, json, "round", INT32_MAX);
    trace->digested_round = trace->round;
    trace->decider = bt_load_field(reader, json, "decider", tree->nodes.count) - 1;
    trace->is_spent = bt_load_field(reader, json, "spent", 1);
    int index = 0;
    BT_EACH_JSON (entry, nodes)
        load_history(reader, trace, index++, entry);
    index = 0;
    BT_EACH_JSON (entry, terms) {
        trace->terms[index].round = (uint32_t)bt_load_field(reader, entry, "round", INT32_MAX);
        trace->terms[index].ran_out = bt_load_field(reader, entry, "ran_out", 1);
        trace->terms[index++].belief = bt_belief_from_json(reader, bt_json_field(entry, "held"));
    }
    BtKey key = tree->named_keys;
    BT_EACH_JSON (entry, bt_json_field(json, "computed")) {
        if (++key < tree->keys.count)
            trace->reads[key] = bt_belief_from_json(reader, entry);
    }
    BT_EACH_JSON (entry, bt_json_field(json, "reads"))
        trace->reads[entry->name ? bt_tree_find_key(tree, entry->name) : BT_NO_KEY] =
            bt_belief_from_json(reader, entry);
}
