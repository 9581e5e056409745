/* Matches the nodes of an edited tree with those of the old one.
 *
 * A node with a unique name or unique content is matched even if it has moved. The rest are matched
 * among their siblings: by name, then content, then position, and last by type. */
#ifndef BT_CORE_MATCHING_H
#define BT_CORE_MATCHING_H

#include "ai/core/tree.h"

/* Returns an array with the match in `to` of each node of `from`, or BT_NO_NODE. Caller frees. */
BtNodeId *bt_match_nodes(const BtTree *from, const BtTree *to);

#endif
