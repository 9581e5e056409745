/* Finding one's way among the nodes of a tree. Services count as children here. */
#ifndef GAME_UI_DEBUGGER_TREE_WALK_H
#define GAME_UI_DEBUGGER_TREE_WALK_H

#include <bestiary/tree.h>

int position_among_siblings(const BtTree *tree, BtNodeId node);
/* The last, if it has not that many; or the parent itself, if it has none. */
BtNodeId child_at(const BtTree *tree, BtNodeId parent, int position);

/* In another version of the tree: by its name or its position, under its parent's counterpart. */
BtNodeId counterpart_of(const BtTree *old, BtNodeId node, const BtTree *tree);

/* The next after `from`, going round, that has those words in its title; or else in its type or
 * its condition; or BT_NO_NODE. */
BtNodeId find_node_by_words(const BtTree *tree, BtNodeId from, const char *words);

#endif
