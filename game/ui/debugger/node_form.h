/* The forms in which a node, a new node, or a creature's body and keys are filled in. */
#ifndef GAME_UI_DEBUGGER_NODE_FORM_H
#define GAME_UI_DEBUGGER_NODE_FORM_H

#include "game/ui/debugger/field_rows.h"

typedef struct {
    const BtTree *tree;
    BtEdit edit;            // the edit, without the typed values
    const BtNodeType *type; // of a new node
    FieldRows rows;
} NodeForm;

/* `edit` says where: the node whose fields are set, or BT_NO_NODE for the body; or, with a `type`,
 * where a new node of that type goes. */
void node_form_open(Ui *ui, const BtTree *tree, BtEdit edit, const BtNodeType *type);

#endif
