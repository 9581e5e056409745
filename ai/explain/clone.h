/* A modifiable copy of a tree, for "what if" questions. The clone works with the original's minds
 * and traces. Only the nodes and terms are copied, so the original must outlive the clone. */
#ifndef BT_EXPLAIN_CLONE_H
#define BT_EXPLAIN_CLONE_H

#include "ai/core/tree.h"

BtTree *bt_clone_create(const BtTree *tree);
void bt_clone_destroy(BtTree *clone);

// Each function returns false, and does nothing, if the change has been made already.

/* Replaces a test with a constant. */
bool bt_force_test(BtTree *clone, BtExpr test, bool truth);

/* Removes a node's `if` and `while`. */
bool bt_drop_conditions(BtTree *clone, BtNodeId node);

/* Makes a node succeed or fail at once, without running. */
bool bt_force_result(BtTree *clone, BtNodeId node, BtStatus result);

/* Makes the parent of `node` tick that node directly, and skip its other children. */
bool bt_force_way(BtTree *clone, BtNodeId node);

#endif
