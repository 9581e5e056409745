/* How a node is displayed, as a row of the outline or a box of the diagram. */
#ifndef GAME_UI_DEBUGGER_NODE_LOOK_H
#define GAME_UI_DEBUGGER_NODE_LOOK_H

#include "game/ui/term/canvas.h"

#include <bestiary/tools.h>
#include <bestiary/tree.h>

#define MARKS_LEGEND "✓ done  ✗ failed  ▶ running  · not reached"

/* The node's result in the latest tick. */
typedef struct {
    char mark; // the character from bt_node_mark, such as '>' for running
    Ink ink;
    bool is_live; // the node is on the path to the current action
} Standing;

Standing standing_of(const BtAgent *agent, BtNodeId node);
const char *standing_sign(Standing standing);
Style label_style(Standing standing);
Ink branch_ink(const char *branch);

/* The next three functions return strings that the caller frees. A string may be empty. */

/* The node's symbol and name or, if it has no name, its symbol, type and main fields. */
char *node_title(const BtTree *tree, BtNodeId node);
/* The node's `if` and `while` conditions, such as "while enemy". */
char *node_condition(const BtTree *tree, BtNodeId node);
/* The node's score and result. A folded branch shows the action inside it or, if it failed, the
 * reason from the failing node. */
char *node_outcome(const BtAgent *agent, BtNodeId node, bool is_folded);

bool node_lies_within(const BtTree *tree, BtNodeId node, BtNodeId branch);
/* Whether the node is a subtree that is collapsed to one row. A subtree is collapsed unless it
 * contains `asked`, the node that the user is asking about. */
bool is_shut_subtree(const BtTree *tree, BtNodeId node, BtNodeId asked);
/* Returns the outermost collapsed subtree that hides `node`, or `node` itself if it is visible. */
BtNodeId shown_node(const BtTree *tree, BtNodeId node, BtNodeId asked);
/* The outermost named ancestor of the latest action, which usually holds the action's conditions.
 * Returns the action itself if no ancestor is named, or the root if there is no action. */
BtNodeId deciding_branch(BtAgent agent);

/* --- Navigation among a tree's nodes. Services count as children here. */

int position_among_siblings(const BtTree *tree, BtNodeId node);
/* The child at `position`, or the last child if there are too few; `parent` if there are none. */
BtNodeId child_at(const BtTree *tree, BtNodeId parent, int position);

/* Finds the node of `tree` that corresponds to `node` in `old`, another version of the tree. It
 * looks under the corresponding parent, by name and then by position. */
BtNodeId counterpart_of(const BtTree *old, BtNodeId node, const BtTree *tree);

/* The next node after `from`, wrapping around, whose title (or else type or condition) contains the
 * words; or BT_NO_NODE. */
BtNodeId find_node_by_words(const BtTree *tree, BtNodeId from, const char *words);

#endif
