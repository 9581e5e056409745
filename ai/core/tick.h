/* Ticking and halting, as the engine's parents use them. */
#ifndef BT_CORE_TICK_H
#define BT_CORE_TICK_H

#include "ai/core/trace.h"

/* Asks the node's preconditions, defers it or calls it, and tidies up if it finished. */
BtStatus bt_tick_node(BtTick *tick, const BtNode *node);
/* Does nothing unless the node is active. */
void bt_halt_node(BtTick *tick, const BtNode *node);

/* Whether the turn was spent by `node` or below it. */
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
/* Applies the rule that a sequence, once its own child has spent the turn, runs on only through
 * bare effects. Gives true if the sequence must stop before `child`. */
bool bt_pause_before(BtTick *tick, const BtNode *child);

/* Detaches `node`, and each ancestor that is left with nothing to do. */
void bt_detach(const BtAgent *agent, const BtNode *node);
/* Detaches whatever the nodes' lasting state calls for, in a mind that was filled from outside. */
void bt_restore_detached(const BtAgent *agent);
/* For a detached node: the turn on which that happened. */
int32_t bt_detached_on(const BtAgent *agent, const BtNode *node);

#endif
