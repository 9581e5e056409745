/* The screen that shows the chosen creature's tree as boxes and lines. */
#ifndef GAME_UI_DEBUGGER_DIAGRAM_H
#define GAME_UI_DEBUGGER_DIAGRAM_H

#include "game/debugger/question.h"
#include "game/ui/debugger/diagram_view.h"
#include "game/ui/debugger/mode.h"

/* Where the mouse's button went down. */
typedef struct {
    bool is_held; // the button was pressed on a node
    int x;
} Grip;

typedef struct {
    AgentId who;
    const BtTree *tree; // the tree that `chosen` and `folds` refer to
    BtNodeId chosen;
    Fold *folds;
    Viewport viewport;
    Grip grip;
    bool shows_latest; // show the newest tree, even in the past; set by an edit until time moves
    int position;      // the moment in view when the diagram was last updated
    int places;        // how far the chosen node is being moved
    char *sought;      // the latest search text, or NULL
} Diagram;

extern const Mode diagram_screen;

void diagram_open(Ui *ui, BtNodeId node);

/* Updates the diagram to the tree that it should show now, and returns that tree. Returns NULL if
 * there is no creature or no tree. */
const BtTree *diagram_tree(Ui *ui);

void diagram_release(Diagram *diagram);

#endif
