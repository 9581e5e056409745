/* Which node of an edited tree is which of the old one.
 *
 * A node is known wherever it has moved by a name that is unique, or else by being written just as
 * no other is. The rest are paired among their siblings: by name, by what is written, by place, and
 * last by type. */
#ifndef BT_CORE_MATCHING_H
#define BT_CORE_MATCHING_H

#include "ai/core/tree.h"

/* For each node of `from`, its match or BT_NO_NODE. Caller frees. */
BtNodeId *bt_match_nodes(const BtTree *from, const BtTree *to);

#endif
