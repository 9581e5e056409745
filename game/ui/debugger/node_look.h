/* How a node is shown, be it a row or a box. */
#ifndef GAME_UI_DEBUGGER_NODE_LOOK_H
#define GAME_UI_DEBUGGER_NODE_LOOK_H

#include "game/ui/term/canvas.h"
#include <bestiary/tools.h>

#include <bestiary/tools.h>

#define MARKS_LEGEND "+ done  x failed  > running  . not reached"

/* What became of it in the latest tick. */
typedef struct {
    char mark;
    Ink ink;
    bool is_live; // on the way to what it is doing
} Standing;

Standing standing_of(const BtAgent *agent, BtNodeId node);
Style label_style(Standing standing);
Ink branch_ink(const char *branch);

/* Each of these is to free, and may be empty. */

/* Its sign and its name; or its sign, type and main fields. */
char *node_title(const BtTree *tree, BtNodeId node);
/* "while enemy". */
char *node_condition(const BtTree *tree, BtNodeId node);
/* How it was rated, and how it fared. A folded branch that failed borrows the words of the node
 * inside it that did. */
char *node_outcome(const BtAgent *agent, BtNodeId node, bool is_folded);

bool node_lies_within(const BtTree *tree, BtNodeId node, BtNodeId branch);
/* Whether it stands for another file that is neither live nor being asked about. */
bool is_idle_subtree(const BtAgent *agent, BtNodeId node, BtNodeId asked);
/* The outermost named node on the way to the latest action, which is where its conditions are; or
 * the root. */
BtNodeId deciding_branch(BtAgent agent);

#endif
