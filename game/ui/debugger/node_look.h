/* How a node is displayed, as a row of the outline or a box of the diagram. */
#ifndef GAME_UI_DEBUGGER_NODE_LOOK_H
#define GAME_UI_DEBUGGER_NODE_LOOK_H

#include "game/ui/term/canvas.h"

#include <bestiary/tools.h>

#define MARKS_LEGEND "+ done  x failed  > running  . not reached"

/* The node's result in the latest tick. */
typedef struct {
    char mark;
    Ink ink;
    bool is_live; // it is on the path to the current action
} Standing;

Standing standing_of(const BtAgent *agent, BtNodeId node);
Style label_style(Standing standing);
Ink branch_ink(const char *branch);

/* The caller frees these strings. They may be empty. */

/* Its sign and its name; or its sign, type and main fields. */
char *node_title(const BtTree *tree, BtNodeId node);
/* "while enemy". */
char *node_condition(const BtTree *tree, BtNodeId node);
/* The node's score and result. A folded branch that failed shows the reason from the failing node
 * inside it. */
char *node_outcome(const BtAgent *agent, BtNodeId node, bool is_folded);

bool node_lies_within(const BtTree *tree, BtNodeId node, BtNodeId branch);
/* Whether the node is a subtree that is neither live nor being asked about. */
bool is_idle_subtree(const BtAgent *agent, BtNodeId node, BtNodeId asked);
/* The outermost named ancestor of the latest action, where its conditions usually are; or the
 * root. */
BtNodeId deciding_branch(BtAgent agent);

#endif
