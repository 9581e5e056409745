/* The screen that shows the chosen creature's tree as boxes and lines. */
#ifndef GAME_UI_DEBUGGER_DIAGRAM_H
#define GAME_UI_DEBUGGER_DIAGRAM_H

#include "game/debugger/question.h"
#include "game/ui/debugger/diagram_view.h"
#include "game/ui/debugger/mode.h"

/* Where the mouse's button went down. */
typedef struct {
    bool is_held; // on a node
    int x;
} Grip;

typedef struct {
    AgentId who;
    const BtTree *tree; // the one that `chosen` and `folds` are about
    BtNodeId chosen;
    Fold *folds;
    Viewport viewport;
    Grip grip;
    bool shows_latest; // after an edit, even in the past; until the moment in view changes
    int position;      // of that moment
    int places;        // by which the chosen node is being moved
    char *sought;      // by the latest search, or NULL
} Diagram;

extern const Mode diagram_screen;

/* `node` may be BT_NO_NODE. */
void diagram_open(Ui *ui, BtNodeId node);

/* The tree to show now, to which it brings the diagram; NULL if there is no creature. */
const BtTree *diagram_tree(Ui *ui);

void diagram_release(Diagram *diagram);

#endif
