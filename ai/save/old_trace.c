#include "ai/save/save.h"

#include "ai/base/fields.h"
#include "ai/base/json.h"
#include "ai/base/stored.h"

static uint32_t round_in(const BtReader *reader, const BtJson *json, const char *name)
{
    return (uint32_t)bt_load_field(reader, json, name, INT32_MAX);
}

/* Orders the nodes as a tick would finish them: after their descendants, before later siblings. */
static int32_t step_for(const BtNode *node)
{
    return node->end;
}

static void date_node(const BtReader *reader, BtTrace *trace, const BtNode *node,
                      const BtJson *json)
{
    const BtJson *name = bt_json_field(json, "event");
    const int event =
        name ? bt_json_to_choice(name, bt_event_names, "event", reader->diagnostics) : -1;
    const BtMoment moment = {bt_load_field(reader, json, "turn", BT_LARGEST),
                             round_in(reader, json, "round"), step_for(node)};
    BtHistory *history = &trace->history[node->id];
    history->began = (BtMoment){.turn = bt_load_field(reader, json, "since", BT_LARGEST),
                                .round = round_in(reader, json, "started_round")};
    if (event == BT_EVENT_HALTED)
        history->halted = moment;
    else if (event >= 0)
        history->latest = (BtVisit){(BtEvent)event, moment, .activation = 1};
    if (trace->remarks[node->id].text_at)
        trace->remarks[node->id].moment = moment;
}

/* Sets the turn on which an expression term was evaluated. Version 1 stored only the tick's number
 * (`round`). So the turn is taken from whichever has the same number: the latest tick, the node's
 * latest visit, or the start of its run. */
static void date_term(BtTrace *trace, const BtNode *owner, BtExpr term, uint32_t round)
{
    const BtHistory *history = &trace->history[owner->id];
    const BtMoment known[] = {{trace->turn, trace->round}, history->latest.ended, history->began};
    for (int i = 0; i < BT_COUNT(known); i++) {
        if (known[i].round == round)
            trace->terms[term].moment = (BtMoment){.turn = known[i].turn, .round = round};
    }
}

/* Fills in the key values that `node` read, if it ran in the latest tick. Version 1 kept only the
 * last read of each key, so every leaf gets that same value. */
static void date_reads(const BtReader *reader, BtTrace *trace, const BtNode *node,
                       const BtJson *reads)
{
    const BtMoment ended = trace->history[node->id].latest.ended;
    BT_EACH_PARAM (param, node->type->params) {
        if (param->kind != BT_PARAM_KEY || param->use != BT_KEY_READS ||
            ended.round != trace->round)
            continue;
        const char *key = bt_key_name(trace->tree, bt_argument(node, param));
        *bt_field_note(trace, node, param) =
            (BtNote){bt_belief_from_json(reader, bt_json_item(reads, key)), .moment = ended};
    }
}

void bt_date_old_trace(const BtReader *reader, BtTrace *trace, const BtJson *json)
{
    const BtTree *tree = trace->tree;
    uint32_t *rounds = bt_allocate(tree->terms.count, sizeof *rounds);
    BtExpr term = 0;
    BT_EACH_JSON (entry, bt_json_field(json, "terms"))
        rounds[term++] = round_in(reader, entry, "round");

    const BtNode *node = bt_node_at(tree, 0);
    BT_EACH_JSON (entry, bt_json_field(json, "nodes")) {
        const BtNodeSource *source = &tree->sources[node->id];
        date_node(reader, trace, node, entry);
        date_reads(reader, trace, node, bt_json_field(json, "reads"));
        for (term = source->first_term; term < source->end_term; term++)
            date_term(trace, node, term, rounds[term]);
        node++;
    }
    trace->activation = 1;
    bt_free(rounds);
}
