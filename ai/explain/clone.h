/* A copy of a tree that can be tampered with. It fits the same minds and traces, and borrows all
 * but its nodes and terms from the original, which must outlive it. */
#ifndef BT_EXPLAIN_CLONE_H
#define BT_EXPLAIN_CLONE_H

#include "ai/core/tree.h"

BtTree *bt_clone_create(const BtTree *tree);
void bt_clone_destroy(BtTree *clone);

// Each returns false, and does nothing, if that has been done already.

/* A term gives that truth, and is not worked out. */
bool bt_force_test(BtTree *clone, BtExpr test, bool truth);

/* A node has no `if` and no `while`. */
bool bt_drop_conditions(BtTree *clone, BtNodeId node);

/* A node succeeds or fails at once, and does nothing. */
bool bt_force_result(BtTree *clone, BtNodeId node, BtStatus result);

/* A node's parent goes straight to it. */
bool bt_force_way(BtTree *clone, BtNodeId node);

#endif
