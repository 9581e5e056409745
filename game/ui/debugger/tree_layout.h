/* Where the boxes of a diagram go: each parent above the middle of its children, and branches as
 * close together as their outlines allow. */
#ifndef GAME_UI_DEBUGGER_TREE_LAYOUT_H
#define GAME_UI_DEBUGGER_TREE_LAYOUT_H

#include "ai/base/memory.h"
#include "game/ui/term/canvas.h"

typedef struct {
    int parent; // an index; the root's is -1
    int depth;
    int end;        // the first box after those below this one
    int room_below; // rows between it and its children
    Box box;        // its size is given, and its place is worked out
} Slot;

/* Parents come first. Returns the size of the whole, whose corner is at 0, 0. */
Box lay_out_tree(Slot *slots, int count);

static inline int middle_of(Box box)
{
    return box.x + box.width / 2;
}

#endif
