#include "ai/core/tick.h"
#include "ai/core/registry.h"
#include "ai/expr/evaluate.h"
#include "ai/record/tape.h"

#include <assert.h>

static void end_run(BtTick *tick, const BtNode *node, bool is_interrupted)
{
    const BtAgent *agent = &tick->agent;
    if (node->end > node->id + 1) {
        BtNodeId below = node->id;
        while ((below = bt_next_marked(agent->mind, BT_MARK_ACTIVE, below + 1, node->end)) <
               node->end)
            bt_halt_node(tick, bt_node_at(agent->tree, below));
        bt_clear_results(agent->mind, node);
    }
    for (int word = 0; word < node->state_words; word++) {
        if (!bt_state_word(node, word).field->lasting)
            bt_state_of(agent, node)[word] = 0;
    }
    bt_clear_mark(agent->mind, BT_MARK_ACTIVE, node->id);
    if (bt_has_finally(node))
        bt_run_finally(tick, node, is_interrupted);
}

void bt_end_run_unless_running(BtTick *tick, const BtNode *node, BtStatus status)
{
    if (status != BT_RUNNING)
        end_run(tick, node, false);
}

void bt_halt_node(BtTick *tick, const BtNode *node)
{
    BtMind *mind = tick->agent.mind;
    if (!bt_has_mark(mind, BT_MARK_ACTIVE, node->id))
        return;
    if (bt_has_mark(mind, BT_MARK_WAITING, node->id)) {
        bt_clear_mark(mind, BT_MARK_WAITING, node->id);
        bt_clear_mark(mind, BT_MARK_ACTIVE, node->id);
        return;
    }
    bt_start_if_pending(tick, node);
    if (node->type->halt) {
        const BtNode *caller = tick->node;
        tick->node = node;
        bt_call_hook(tick, node->type->halt);
        tick->node = caller;
    }
    end_run(tick, node, tick->node != NULL); // `tick->node` is NULL if the halt came from bt_halt
    bt_trace_add(tick->agent.trace, node->id, BT_EVENT_HALTED);
}

static bool is_false(const BtTick *tick, BtExpr condition)
{
    return condition && !bt_holds(tick, condition);
}

static BtStatus refuse(BtTick *tick, const BtNode *node, BtEvent reason)
{
    bt_halt_node(tick, node);
    bt_trace_add(tick->agent.trace, node->id, reason);
    return BT_FAILURE;
}

static BtStatus defer(BtTick *tick, const BtNode *node)
{
    if (!bt_child_is(tick, BT_MARK_ACTIVE, node)) {
        bt_set_mark(tick->agent.mind, BT_MARK_ACTIVE, node->id);
        bt_set_mark(tick->agent.mind, BT_MARK_WAITING, node->id);
    }
    bt_trace_add(tick->agent.trace, node->id, BT_EVENT_DEFERRED);
    return BT_RUNNING;
}

bool bt_turns_away(BtTick *tick, const BtNode *node, BtStatus *status)
{
    if (bt_has_services(node))
        bt_run_services(tick, node);
    if (node->if_holds && !bt_has_started(tick->agent.mind, node->id) &&
        is_false(tick, node->if_holds))
        *status = refuse(tick, node, BT_EVENT_IF_FALSE);
    else if (is_false(tick, node->while_holds))
        *status = refuse(tick, node, BT_EVENT_WHILE_FALSE);
    else if (node->spends_turn && tick->spender != BT_NO_NODE)
        *status = defer(tick, node);
    else
        return false;
    return true;
}

/* `agent` is volatile so that it is copied field by field. The caller has usually just written
 * those fields. A plain struct copy reads them with wider loads, which stall the processor for a
 * tenth of a tick's time. */
static BtTick begin_tick(const volatile BtAgent *agent, BtFrame *frame)
{
    frame->work = 0;
    frame->pending_starts = NULL;
    frame->listener = NULL;
    return (BtTick){
        .agent = {agent->tree, agent->mind, agent->host, agent->trace, agent->turn},
        .spender = BT_NO_NODE,
        .frame = frame,
    };
}

BtResult bt_tick_again(const BtAgent *agent)
{
    BtFrame frame;
    BtTick tick = begin_tick(agent, &frame);
    if (tick.agent.trace && tick.agent.trace->tape)
        frame.listener = bt_tape_listener(tick.agent.trace);
    const BtNode *root = bt_node_at(agent->tree, 0);
    const bool is_detached = root->can_detach && bt_child_is(&tick, BT_MARK_DETACHED, root);
    if (is_detached && bt_has_root_services(agent->tree))
        bt_run_services(&tick, root);
    const BtStatus status = is_detached                    ? BT_FAILURE
                            : agent->tree->has_start_hooks ? bt_tick_and_start(&tick, root)
                                                           : bt_tick_node(&tick, root);
    return (BtResult){status, tick.spender, frame.work};
}

BtResult bt_tick(const BtAgent *agent)
{
    BtTrace *trace = agent->trace;
    if (trace) {
        const bool is_in_run = bt_has_mark(agent->mind, BT_MARK_ACTIVE, 0);
        if (is_in_run && trace->round == 0)
            trace->unsure_round = 1;
        if (agent->tree->registry->recorders_open > 0)
            bt_tape_begin_tick(agent);
        bt_trace_begin(trace, agent->turn);
        if (is_in_run)
            bt_note_host_keys(agent);
    }
    return bt_tick_again(agent);
}

void bt_halt(const BtAgent *agent)
{
    if (agent->trace)
        bt_trace_begin(agent->trace, agent->turn);
    BtFrame frame;
    BtTick tick = begin_tick(agent, &frame);
    bt_halt_node(&tick, bt_node_at(agent->tree, 0));
}

void *bt_type_context(const BtTick *tick)
{
    return tick->node->type->context;
}

BtNodeId bt_current_node(const BtTick *tick)
{
    return tick->node->id;
}

void *bt_state(const BtTick *tick)
{
    return bt_state_of(&tick->agent, tick->node);
}

bool bt_is_resuming(const BtTick *tick)
{
    return bt_has_started(tick->agent.mind, tick->node->id);
}

void bt_spend_turn(BtTick *tick)
{
    assert(tick->node->spends_turn && tick->spender == BT_NO_NODE);
    tick->spender = tick->node->id;
    bt_trace_add(tick->agent.trace, tick->spender, BT_EVENT_SPENT);
}

int bt_draw(const BtTick *tick, int bound)
{
    return bt_random_below(&tick->agent.mind->random, bound);
}
