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
    // Show the newest version of the tree, even on a past turn. An edit sets this, and moving in
    // time clears it.
    bool shows_latest;
    int position; // Timespan.moment at the last update, to detect a move in time
    int places;   // how far to move the chosen node among its siblings; negative for earlier
    char *sought; // the latest search text, or NULL
} Diagram;

extern const Mode diagram_screen;

void diagram_open(Ui *ui, BtNodeId node);

/* Updates the diagram to the tree that it should show now, and returns that tree. Returns NULL if
 * there is no creature or no tree. */
const BtTree *diagram_tree(Ui *ui);

void diagram_release(Diagram *diagram);

#endif
