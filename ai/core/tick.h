/* Ticking and halting nodes, for use by the engine's composites and decorators. */
#ifndef BT_CORE_TICK_H
#define BT_CORE_TICK_H

#include "ai/core/mind.h"
#include "ai/core/trace.h"
#include "ai/core/tree.h"

/* Runs the node's services and tests its `if` and `while`. If a test fails, or the node is an
 * action that must wait because the turn is spent, sets `status` and returns true. The node must
 * then not be called. */
bool bt_turns_away(BtTick *tick, const BtNode *node, BtStatus *status);
/* If the node has finished, halts its running descendants and clears the state of its run. */
void bt_end_run_unless_running(BtTick *tick, const BtNode *node, BtStatus status);

/* Calls a node whose services and preconditions have been handled. */
static inline BtStatus bt_call_node(BtTick *tick, const BtNode *node)
{
    const BtNode *caller = tick->node;
    tick->node = node;
    const BtStatus status = node->tick(tick, node->args);
    tick->node = caller;

    // Testing `has_run` first spares most nodes a branch on `status`, which is hard to predict.
    if (node->has_run)
        bt_end_run_unless_running(tick, node, status);
    bt_clear_mark(tick->agent.mind, BT_MARK_WAITING, node->id);
    bt_put_mark(tick->agent.mind, BT_MARK_ACTIVE, node->id, status == BT_RUNNING);
    bt_trace_add(tick->agent.trace, node->id, (BtEvent)status);
    return status;
}

/* Ticks any node. It is inline, so that the processor predicts each parent's call separately. */
static inline BtStatus bt_tick_node(BtTick *tick, const BtNode *node)
{
    BtStatus status = BT_FAILURE;
    return node->has_gate && bt_turns_away(tick, node, &status) ? status : bt_call_node(tick, node);
}

/* Does nothing unless the node is active. */
void bt_halt_node(BtTick *tick, const BtNode *node);

/* Whether `node` or one of its descendants has spent the turn. */
static inline bool bt_spent_within(const BtTick *tick, const BtNode *node)
{
    return bt_contains(node, tick->spender);
}

static inline bool bt_child_is(const BtTick *tick, BtMark mark, const BtNode *child)
{
    return bt_has_mark(tick->agent.mind, mark, child->id);
}

/* Whether `child` is neither detached nor finished in its parent's current run. */
bool bt_is_untried(const BtTick *tick, const BtNode *child);
/* The child that `parent` treats as running, or NULL. */
const BtNode *bt_active_child(const BtTick *tick, const BtNode *parent);
/* Ticks `child`, and marks its result for the rest of its parent's run. */
BtStatus bt_tick_and_mark(BtTick *tick, const BtNode *child);
/* Whether a sequence must stop before `child` until the next tick. Once one of its children has
 * spent the turn, it may go on only to leaves that take no time and have no `if` or `while`. */
bool bt_pause_before(BtTick *tick, const BtNode *child);

/* Works out, at load time, which nodes are switched off, and which may later be detached (removed
 * from one agent's tree, as a used-up `limit` is). */
void bt_find_detachable(BtTree *tree);
/* Detaches `node`, and each ancestor that is left with nothing to do. */
void bt_detach(const BtAgent *agent, const BtNode *node);
/* Rebuilds the detached marks from the nodes' state, after a load or a reload. */
void bt_restore_detached(const BtAgent *agent);
/* Returns the turn on which the node was detached. The node must be detached. */
int32_t bt_detached_on(const BtAgent *agent, const BtNode *node);

/* --- services.c */
/* Runs the services of `owner`, unless they have run in this turn. `owner` must have services. */
void bt_run_services(BtTick *tick, const BtNode *owner);

/* Runs the `finally` of `owner`, whose run has ended. `is_interrupted` is true if another node
 * halted `owner`, and false if `owner` finished or the host called bt_halt. */
void bt_run_finally(BtTick *tick, const BtNode *owner, bool is_interrupted);

/* --- starting.c */
/* The tick function of every leaf whose type has a `start` hook. */
BtStatus bt_tick_with_start(BtTick *tick, const void *args);
/* Ticks the root of a tree with `start` hooks, and then starts the leaves that began to run. */
BtStatus bt_tick_and_start(BtTick *tick, const BtNode *root);
/* Calls the node's `start` hook, if the node began to run in this tick and is not yet started. */
void bt_start_if_pending(const BtTick *tick, const BtNode *node);

/* --- Number fields that a file gives as expressions. A node gets a copy of its arguments with the
 * numbers filled in, so its code does not need to know about them. */

/* The tick function of every node that has an expression in a number field. */
BtStatus bt_tick_with_formulas(BtTick *tick, const void *args);
/* Calls `hook`, which is the `start` or `halt` of the current node, with that node's arguments. */
void bt_call_hook(BtTick *tick, void (*hook)(BtTick *tick, const void *args));
/* Evaluates the node's BT_ASKED_ON_DEMAND fields. Later ticks use those values. */
void bt_ask_fields(const BtTick *tick);

/* Rounds the number if the field is an integer, and clamps it to the field's range. */
double bt_fit_to_field(const BtParam *param, double number);

#endif
