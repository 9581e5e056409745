/* A text that is being edited, step by step. It is parsed anew after each step, so a value is known
 * by the offset at which it starts; a step that is taken inside a value leaves that as it is. */
#ifndef BT_EDIT_EDIT_BUFFER_H
#define BT_EDIT_EDIT_BUFFER_H

#include "ai/base/json.h"

#include <bestiary/tools.h>

typedef struct {
    BtDocument *file;
    const char *problem; // the first; later steps then do nothing
} BtEditBuffer;

/* A value, and the list or the object that holds it. Stale after the next step. */
typedef struct {
    const BtJson *value;
    const BtJson *container; // NULL for the whole
} BtSite;

BtEditBuffer bt_edit_buffer_open(const char *text);
/* Returns its text (caller frees); or NULL if it has a problem. */
char *bt_edit_buffer_close(BtEditBuffer *buffer);

/* Its `value` is NULL if none starts there. */
BtSite bt_edit_buffer_find(const BtEditBuffer *buffer, int offset);
int bt_edit_buffer_offset(const BtEditBuffer *buffer, const BtJson *value);
int bt_edit_buffer_top(const BtEditBuffer *buffer);

/* Takes ownership of `text`, which is what splice.h gave. */
void bt_edit_buffer_rewrite(BtEditBuffer *buffer, char *text);
void bt_edit_buffer_refuse(BtEditBuffer *buffer, const char *problem);

/* In the object at `offset`. What the route leads through is made if need be. */
void bt_edit_buffer_set(BtEditBuffer *buffer, int offset, const BtSetting *setting);
/* To the list that is that field of the object, which is made if need be. */
void bt_edit_buffer_append(BtEditBuffer *buffer, int offset, const char *field, const char *json);

/* --- in_place.c */
/* Whether its parent's own fields refer to it by name, as a machine's rules do to a state. */
bool bt_is_linked(const BtTree *tree, BtNodeId node);

/* `offset` is where the edit's node starts in the manuscript. */
void bt_edit_in_place(BtEditBuffer *buffer, int offset, const BtTree *tree, const BtEdit *edit);

/* --- as_change.c */
/* The manuscript is of the tree's own file, and the node lies within that file's merged root.
 * Returns the name of the branch that it had to copy, or NULL. */
const char *bt_edit_as_change(BtEditBuffer *buffer, const BtTree *tree, const BtEdit *edit);

bool bt_json_holds(const BtJson *container, const BtJson *value);

#endif
