/* Navigation among a tree's nodes. Services count as children here. */
#ifndef GAME_UI_DEBUGGER_TREE_WALK_H
#define GAME_UI_DEBUGGER_TREE_WALK_H

#include <bestiary/tree.h>

int position_among_siblings(const BtTree *tree, BtNodeId node);
/* The child at that position, or the last child, or the parent itself if it has none. */
BtNodeId child_at(const BtTree *tree, BtNodeId parent, int position);

/* The matching node in another version of the tree, found by name or position under the matching
 * parent. */
BtNodeId counterpart_of(const BtTree *old, BtNodeId node, const BtTree *tree);

/* The next node after `from`, wrapping around, whose title (or else type or condition) contains the
 * words; or BT_NO_NODE. */
BtNodeId find_node_by_words(const BtTree *tree, BtNodeId from, const char *words);

#endif
