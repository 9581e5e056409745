/* The forms for editing a node, adding a node, and editing a creature's stats, senses and
 * blackboard keys. */
#ifndef GAME_UI_DEBUGGER_NODE_FORM_H
#define GAME_UI_DEBUGGER_NODE_FORM_H

#include "game/ui/debugger/field_rows.h"

typedef struct {
    const BtTree *tree;
    BtEdit edit;            // the edit, without the typed values
    const BtNodeType *type; // the type of a new node; otherwise NULL
    FieldRows rows;
} NodeForm;

/* Opens a form for `edit.node`, or for the creature's stats, senses and keys if `edit.node` is
 * BT_NO_NODE. Given a `type`, it opens a form for a new node, and `edit` says where to insert the
 * node. */
void node_form_open(Ui *ui, const BtTree *tree, BtEdit edit, const BtNodeType *type);

#endif
