/* Lays out the boxes of a diagram. Each parent goes above the middle of its children, and branches
 * go as close together as their outlines allow. */
#ifndef GAME_UI_DEBUGGER_TREE_LAYOUT_H
#define GAME_UI_DEBUGGER_TREE_LAYOUT_H

#include "ai/base/memory.h"
#include "game/ui/term/canvas.h"

typedef struct {
    int parent; // the parent's index; -1 for the root
    int depth;
    int end;        // the index just past this box's descendants
    int room_below; // rows between this box and its children
    Box box;        // the caller sets the size; the layout sets the position
} Slot;

/* Parents must come before their children. Returns the bounding box, whose corner is at 0, 0. */
Box lay_out_tree(Slot *slots, int count);

static inline int middle_of(Box box)
{
    return box.x + box.width / 2;
}

#endif
