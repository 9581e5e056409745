/* An edit, made where the node is written. */
#ifndef BT_EDIT_IN_PLACE_H
#define BT_EDIT_IN_PLACE_H

#include "ai/edit/edit_buffer.h"

/* Whether its parent's own fields refer to it by name, as a machine's rules do to a state. */
bool bt_is_linked(const BtTree *tree, BtNodeId node);

/* `offset` is where the edit's node starts in the manuscript. */
void bt_edit_in_place(BtEditBuffer *buffer, int offset, const BtTree *tree, const BtEdit *edit);

#endif
