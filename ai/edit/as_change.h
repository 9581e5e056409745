/* An edit, made as one of the `changes` of a file that extends another. */
#ifndef BT_EDIT_AS_CHANGE_H
#define BT_EDIT_AS_CHANGE_H

#include "ai/edit/edit_buffer.h"

/* The manuscript is of the tree's own file, and the node lies within that file's merged root. Gives
 * the name of the branch that it had to copy, or NULL. */
const char *bt_edit_as_change(BtEditBuffer *buffer, const BtTree *tree, const BtEdit *edit);

bool bt_json_holds(const BtJson *container, const BtJson *value);

#endif
