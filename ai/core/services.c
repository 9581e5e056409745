/* Nodes that are attached to another node without being its children. Services run before it and
 * keep keys up to date. The nodes in its `finally` run after it and clean up. */

#include "ai/core/tick.h"
#include "ai/expr/evaluate.h"
#include "ai/record/tape.h"

/* Returns the word of `owner`'s state that holds the turn on which its services last ran, plus one.
 * It is the last of the node's own words. */
static int32_t *served_word(const BtTick *tick, const BtNode *owner)
{
    return bt_state_of(&tick->agent, owner) + owner->own_words - 1;
}

static void run_attached(BtTick *tick, const BtNode *node)
{
    if (!bt_child_is(tick, BT_MARK_DETACHED, node) && bt_tick_node(tick, node) == BT_RUNNING)
        bt_halt_node(tick, node);
}

void bt_run_services(BtTick *tick, const BtNode *owner)
{
    int32_t *served = served_word(tick, owner);
    if (*served == tick->agent.turn + 1)
        return;
    *served = tick->agent.turn + 1;
    BT_EACH_SERVICE (service, tick->agent.tree, owner)
        run_attached(tick, service);
}

void bt_run_finally(BtTick *tick, const BtNode *owner, bool is_interrupted)
{
    BT_EACH_FROM (node, tick->agent.tree, owner->first_final, owner->first_child) {
        tick->frame->is_interrupted = is_interrupted;
        run_attached(tick, node);
    }
}

bool bt_has_any_finally(const BtTree *tree)
{
    return tree->has_finally;
}

bool bt_has_root_services(const BtTree *tree)
{
    const BtNode *root = bt_node_at(tree, 0);
    return bt_has_services(root) && !root->is_off;
}

bool bt_serve(const BtAgent *agent)
{
    if (!bt_has_root_services(agent->tree))
        return true;
    BtTrace *trace = agent->trace;
    // Tick number 0 means "never", so anything traced before the first tick uses number 1.
    if (trace && trace->round == 0) {
        trace->round = trace->digested_round = trace->blank_round = 1;
        trace->unsure_round = bt_has_mark(agent->mind, BT_MARK_ACTIVE, 0) ? 2 : 0;
    }
    if (trace && trace->tape)
        trace->tape->has_gap = true;
    const int32_t ticked_on = trace ? trace->turn : 0;
    if (trace) { // running services must not count as a new tick in explanations
        bt_trace_digest(trace);
        trace->count = trace->digested = 0;
        trace->turn = agent->turn;
    }
    BtTick tick = {*agent, .spender = BT_NO_NODE, .frame = &(BtFrame){0}};
    bt_run_services(&tick, bt_node_at(agent->tree, 0));
    if (trace) {
        bt_trace_digest(trace);
        trace->turn = ticked_on;
    }
    return !bt_is_out_of_work(&tick);
}
