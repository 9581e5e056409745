/* The `start` hook of leaves. A parent learns that one branch has won, and halts the other, only
 * after it has ticked the winner. So a leaf's start is put off until the tick ends. */
#ifndef BT_CORE_STARTING_H
#define BT_CORE_STARTING_H

#include "ai/core/tree.h"

/* The tick of every leaf whose type has a `start`. */
BtStatus bt_tick_with_start(BtTick *tick, const void *args);
/* Ticks the root of a tree that has such leaves, and then starts those that began to run. */
BtStatus bt_tick_and_start(BtTick *tick, const BtNode *root);
/* Does nothing unless the node began to run in this tick, and has not been started yet. */
void bt_start_if_pending(const BtTick *tick, const BtNode *node);

#endif
