/* Builds a diagram's boxes: decides which nodes get a box, and each box's text and position. */
#ifndef GAME_UI_DEBUGGER_DIAGRAM_BOXES_H
#define GAME_UI_DEBUGGER_DIAGRAM_BOXES_H

#include "game/ui/debugger/node_look.h"
#include "game/ui/debugger/tree_layout.h"

enum {
    MOST_CAPTIONS = 2,
    MOST_ARROWS = 32,
};

typedef enum {
    FOLD_AS_IT_FITS,
    FOLD_OPEN,
    FOLD_SHUT,
} Fold;

typedef struct {
    char *text;
    Ink ink;
} Caption;

typedef struct {
    BtNodeId node;
    Standing standing;
    char *title;
    Caption captions[MOST_CAPTIONS];
    int caption_count;
    int hidden; // how many nodes are folded away below this box
    int ports;  // how many arrows start or end at this box
} NodeBox;

typedef struct {
    BT_LIST(NodeBox) boxes;
    BT_LIST(Slot) slots; // one for each box
    Box size;
    BtArena texts;
} Boxes;

typedef struct {
    const BtAgent *agent; // must have a trace
    BtNodeId chosen;
    const Fold *folds; // indexed by node id
    bool is_unfolded;
} DiagramSubject;

/* Lays out the boxes with as much detail as fits in `room`. */
Boxes boxes_create(const DiagramSubject *subject, Box room);
void boxes_release(Boxes *boxes);

/* The index of the node's box, or of the box of the folded branch that hides the node. */
int box_of_node(const Boxes *boxes, const BtTree *tree, BtNodeId node);

#endif
