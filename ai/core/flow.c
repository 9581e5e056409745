#include "ai/core/flow.h"

#include "ai/core/tick.h"
#include "ai/expr/evaluate.h"

/* A flow (see flow.h) ends by jumping to a dummy node. There is one for each result, and their ids
 * are higher than any real node's id. */
enum {
    FLOW_EXIT = BT_MAX_NODES + 1,
};
static const BtNode exits[] = {
    {.id = FLOW_EXIT + BT_FAILURE},
    {.id = FLOW_EXIT + BT_SUCCESS},
    {.id = FLOW_EXIT + BT_RUNNING},
};

static bool is_flow(const BtNode *node)
{
    return node && node->tick == bt_flow_tick;
}

static const BtNode *first_step(const BtTree *tree, BtNodeId id)
{
    while (bt_node_at(tree, id)->is_inlined)
        id++;
    return bt_node_at(tree, id);
}

/* Returns the node to run next when `child` returns `result`. The parent's `next` array must
 * already be filled in. */
static const BtNode *hop_from(const BtTree *tree, const BtNode *child, BtStatus result)
{
    const BtNode *parent = bt_parent_of(tree, child);
    if (child->end < parent->end && result == bt_onward_result(parent))
        return first_step(tree, child->end);
    const BtStatus parents_result = parent->type->rules->becomes[result];
    return parent->is_inlined ? parent->next[parents_result] : &exits[parents_result];
}

static const BtTerm *guard_of(const BtTree *tree, const BtNode *node)
{
    const BtTerm *condition =
        &tree->terms.items[node->if_holds ? node->if_holds : node->while_holds];
    const bool has_just_one = !node->if_holds != !node->while_holds;
    return has_just_one && !condition->has_loop && !bt_has_services(node) && !node->can_detach
               ? condition->first_test
               : NULL;
}

void bt_flow_compile(BtTree *tree)
{
    BtNodeId next_inlined = BT_NO_NODE;
    for (BtNodeId id = tree->nodes.count - 1; id >= 0; id--) {
        BtNode *node = &tree->nodes.items[id];
        const bool is_bare = !node->if_holds && !node->while_holds && !bt_has_services(node) &&
                             !bt_has_finally(node);
        node->is_inlined =
            is_bare && !node->can_detach && is_flow(node) && is_flow(bt_ruler_of(tree, node));
        node->next_inlined = next_inlined;
        next_inlined = node->is_inlined ? id : next_inlined;
        node->is_question =
            is_bare && !node->is_off && node->type->role == BT_CONDITION && node->state_words == 0;
        node->guard = guard_of(tree, node);
        node->has_gate = !is_bare || node->spends_turn;
        node->has_run =
            node->state_words > 0 || bt_has_finally(node) || (!bt_is_leaf(node) && !is_flow(node));
    }
    for (BtNodeId id = 0; id < tree->nodes.count; id++) {
        BtNode *node = &tree->nodes.items[id];
        if (is_flow(node))
            node->entry = first_step(tree, node->first_child);
        if (is_flow(bt_ruler_of(tree, node))) {
            node->next[BT_FAILURE] = hop_from(tree, node, BT_FAILURE);
            node->next[BT_SUCCESS] = hop_from(tree, node, BT_SUCCESS);
            node->next[BT_RUNNING] = &exits[BT_RUNNING];
        }
    }
}

/* Whether `step` must wait for the next turn, because its sequence has already spent this turn. */
static bool pauses_before(BtTick *tick, const BtNode *step)
{
    const BtTree *tree = tick->agent.tree;
    const BtNode *child = step;
    while (child->id == child->parent + 1 && bt_node_at(tree, child->parent)->is_inlined)
        child--;
    return bt_node_at(tree, child->parent)->type->rules->takes_steps &&
           bt_pause_before(tick, child);
}

/* Runs plain conditions from `step` on, and returns the first step of any other kind. Never goes
 * past the running step. `trace` is an argument so that the compiler can make a copy of this loop
 * without tracing. */
static inline const BtNode *ask_questions(BtTick *tick, const BtNode *step, BtNodeId running,
                                          BtTrace *trace)
{
    while (step->is_question && step->id < running) {
        tick->node = step;
        if (step->tick(tick, step->args) == BT_SUCCESS) {
            bt_trace_add(trace, step->id, BT_EVENT_SUCCEEDED);
            step = step->next[BT_SUCCESS];
        } else {
            // With a real branch here, and not an array index, the processor predicts the next leaf
            // much better.
            BT_KEEP_BRANCH();
            bt_trace_add(trace, step->id, BT_EVENT_FAILED);
            step = step->next[BT_FAILURE];
        }
    }
    return step;
}

/* Like ask_questions, but without tracing, and it also tests each step's `if` or `while`. Sets
 * `is_admitted` if the returned step has passed that test. */
static inline const BtNode *ask_guards(BtTick *tick, const BtNode *step, BtNodeId running,
                                       bool *is_admitted)
{
    for (;;) {
        step = ask_questions(tick, step, running, NULL);
        // The running step's `if` is not tested again. If its `while` fails, the caller halts it.
        if (!step->guard || step->id > running || (step->id == running && step->if_holds))
            return step;
        *is_admitted = bt_follow_jumps(tick, step->guard);
        if (*is_admitted)
            return step;
        step = step->next[BT_FAILURE];
    }
}

static inline const BtNode *take_step(BtTick *tick, const BtNode *top, const BtNode *step,
                                      BtNodeId *running)
{
    if (step->can_detach && bt_child_is(tick, BT_MARK_DETACHED, step))
        return step->next[bt_onward_result(top)];
    if (tick->spender != BT_NO_NODE && pauses_before(tick, step))
        return &exits[BT_RUNNING];
    *running = *running == step->id ? top->end : *running;
    return step->next[bt_tick_node(tick, step)];
}

BtStatus bt_flow_tick(BtTick *tick, BT_UNUSED const void *args)
{
    BtTrace *trace = tick->agent.trace;
    const BtNode *top = tick->node;
    // `running` is the id of the one step that is still running from an earlier tick, or `top->end`
    // if there is none. The loop halts that step if it jumps past it.
    BtNodeId running = bt_next_marked(tick->agent.mind, BT_MARK_ACTIVE, top->id + 1, top->end);
    const BtNode *step = top->entry;
    do {
        bool is_admitted = false;
        if (tick->spender == BT_NO_NODE)
            step = trace ? ask_questions(tick, step, running, trace)
                         : ask_guards(tick, step, running, &is_admitted);
        if (is_admitted) {
            running = running == step->id ? top->end : running;
            step = step->next[bt_call_node(tick, step)];
        } else if (step->id <= running) {
            step = take_step(tick, top, step, &running);
        } else if (running != top->end) {
            bt_halt_node(tick, bt_node_at(tick->agent.tree, running));
            running = top->end;
        }
    } while (step->id < FLOW_EXIT || running != top->end);
    return (BtStatus)(step->id - FLOW_EXIT);
}
