/* Draws a tree as boxes and lines, with the running path highlighted. */
#ifndef GAME_UI_DEBUGGER_DIAGRAM_VIEW_H
#define GAME_UI_DEBUGGER_DIAGRAM_VIEW_H

#include "game/ui/debugger/diagram_boxes.h"
#include "game/ui/debugger/mode.h"

/* The part of a diagram that is on the screen. */
typedef struct {
    Box window;
    int left, top;  // the diagram's coordinates at the window's corner
    bool is_panned; // the user has scrolled, so the view does not follow the chosen node
} Viewport;

/* Draws the diagram, scrolling to keep the chosen node in view. The game's map is drawn in an empty
 * corner. */
void draw_diagram(Ui *ui, const DiagramSubject *subject, Viewport *viewport, Box window);

/* The node that was last drawn at that point of the screen, or BT_NO_NODE. */
BtNodeId diagram_node_at(const DiagramSubject *subject, const Viewport *viewport, int x, int y);

#endif
