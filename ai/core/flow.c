#include "ai/core/flow.h"

/* Hops that leave the flow: this plus the flow's result. They lie beyond every node. */
enum {
    FLOW_EXIT = BT_MAX_NODES + 1,
};

static bool is_flow(const BtNode *node)
{
    return node && node->type->rules && node->type->rules->is_flow;
}

/* The result of a child after which `parent` goes on to the next one. */
static BtStatus onward_result(const BtNode *parent)
{
    return parent->type->rules->order == BT_ORDER_PRIORITY ? BT_FAILURE : BT_SUCCESS;
}

static BtNodeId first_step(const BtTree *tree, BtNodeId id)
{
    while (bt_node_at(tree, id)->is_inlined)
        id++;
    return id;
}

/* Where `result` leads from `child`. Its parent's own hops are known, as parents come first. */
static BtNodeId hop_from(const BtTree *tree, const BtNode *child, BtStatus result)
{
    const BtNode *parent = bt_parent_of(tree, child);
    if (child->end < parent->end && result == onward_result(parent))
        return first_step(tree, child->end);
    const BtStatus parents_result = parent->type->rules->becomes[result];
    return parent->is_inlined ? parent->next[parents_result] : FLOW_EXIT + (int)parents_result;
}

void bt_flow_compile(BtTree *tree)
{
    for (BtNodeId id = tree->nodes.count - 1; id >= 0; id--) {
        BtNode *node = &tree->nodes.items[id];
        const bool is_bare = !node->if_holds && !node->while_holds;
        if (node->type->rules && node->type->rules->detached_on)
            node->can_detach = true;
        if (node->can_detach && id > 0)
            tree->nodes.items[node->parent].can_detach = true;
        node->is_inlined =
            is_bare && !node->can_detach && is_flow(node) && is_flow(bt_parent_of(tree, node));
        node->is_question = is_bare && node->type->role == BT_CONDITION && !node->type->state;
    }
    for (BtNodeId id = 0; id < tree->nodes.count; id++) {
        BtNode *node = &tree->nodes.items[id];
        if (is_flow(node))
            node->entry = first_step(tree, id + 1);
        if (is_flow(bt_parent_of(tree, node))) {
            node->next[BT_FAILURE] = hop_from(tree, node, BT_FAILURE);
            node->next[BT_SUCCESS] = hop_from(tree, node, BT_SUCCESS);
        }
    }
}

/* Whether the hop to `step` moves a sequence on to a child that must wait for the next turn. */
static bool pauses_before(BtTick *tick, const BtNode *step)
{
    const BtTree *tree = tick->agent.tree;
    const BtNode *child = step;
    while (child->id == child->parent + 1 && bt_node_at(tree, child->parent)->is_inlined)
        child--;
    return bt_node_at(tree, child->parent)->type->rules->order == BT_ORDER_STEPS &&
           bt_pause_before(tick, child);
}

/* The first step from `at` on that needs more than asking, or the end of the flow. It stops short
 * of passing the step that was left running. */
static BtNodeId ask_questions(BtTick *tick, const BtNode *nodes, BtNodeId at, BtNodeId running)
{
    while (at <= running && nodes[at].is_question) {
        const BtNode *question = tick->node = &nodes[at];
        // A real branch, not an index by the result: the processor then guesses the next leaf far
        // better.
        if (question->tick(tick, question->args) == BT_SUCCESS) {
            bt_trace_add(tick->agent.trace, at, BT_EVENT_SUCCEEDED);
            at = question->next[BT_SUCCESS];
        } else {
            bt_trace_add(tick->agent.trace, at, BT_EVENT_FAILED);
            at = question->next[BT_FAILURE];
        }
    }
    return at;
}

BtStatus bt_flow_tick(BtTick *tick, BT_UNUSED const void *args)
{
    const BtNode *nodes = tick->agent.tree->nodes.items;
    const BtNode *top = tick->node;
    // At most one step was left running. It is halted once the flow has passed it by.
    BtNodeId running = bt_next_marked(tick->agent.mind, BT_MARK_ACTIVE, top->id + 1, top->end);
    const BtNodeId last = top->end - 1;

    BtNodeId at = top->entry;
    while (at < FLOW_EXIT) {
        const BtNode *step = &nodes[at];
        if (running < at) {
            bt_halt_node(tick, &nodes[running]);
            running = top->end;
        }
        if (step->is_question && tick->spender == BT_NO_NODE) {
            at = ask_questions(tick, nodes, at, running < last ? running : last);
            continue;
        }
        if (step->can_detach && bt_child_is(tick, BT_MARK_DETACHED, step)) {
            at = step->next[onward_result(top)];
            continue;
        }
        const bool pauses = tick->spender != BT_NO_NODE && pauses_before(tick, step);
        const BtStatus status = pauses ? BT_RUNNING : bt_tick_node(tick, step);
        if (status == BT_RUNNING) {
            if (running < top->end && (running != at || pauses))
                bt_halt_node(tick, &nodes[running]);
            return BT_RUNNING;
        }
        at = step->next[status];
    }
    return (BtStatus)(at - FLOW_EXIT);
}
