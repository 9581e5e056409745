/* JSON text that is edited step by step. It is parsed again after each step, so values are
 * identified by their start offset. An edit inside a value does not move that offset. */
#ifndef BT_EDIT_EDIT_BUFFER_H
#define BT_EDIT_EDIT_BUFFER_H

#include "ai/base/json.h"

#include <bestiary/tools.h>

typedef struct {
    BtDocument *file;
    const char *problem; // the first error; later steps then do nothing
} BtEditBuffer;

/* A value and the list or object that contains it. The next edit invalidates both pointers. */
typedef struct {
    const BtJson *value;
    const BtJson *container; // NULL for the root
} BtSite;

BtEditBuffer bt_edit_buffer_open(const char *text);
/* Closes the buffer. Returns its text (caller frees), or NULL if the buffer has an error. */
char *bt_edit_buffer_close(BtEditBuffer *buffer);

/* Finds the value that starts at `offset`. The result's `value` is NULL if there is none. */
BtSite bt_edit_buffer_find(const BtEditBuffer *buffer, int offset);
int bt_edit_buffer_offset(const BtEditBuffer *buffer, const BtJson *value);
int bt_edit_buffer_top(const BtEditBuffer *buffer);

/* Replaces the text with a result from splice.h, and takes ownership of it. */
void bt_edit_buffer_rewrite(BtEditBuffer *buffer, char *text);
void bt_edit_buffer_refuse(BtEditBuffer *buffer, const char *problem);

/* Sets a field of the object at `offset`, creating intermediate objects as needed. */
void bt_edit_buffer_set(BtEditBuffer *buffer, int offset, const BtSetting *setting);
/* Appends `json` to the list in `field` of the object at `offset`. Creates the list if needed. */
void bt_edit_buffer_append(BtEditBuffer *buffer, int offset, const char *field, const char *json);

/* --- in_place.c */
/* Whether the parent refers to the node by name, as a state machine's transitions do. */
bool bt_is_linked(const BtTree *tree, BtNodeId node);

/* Edits the node that starts at `offset` in the buffer. */
void bt_edit_in_place(BtEditBuffer *buffer, int offset, const BtTree *tree, const BtEdit *edit);

/* --- as_change.c */
/* Writes the edit as an entry in the file's "changes". The buffer must hold the tree's own file,
 * and the node must be in that file or in one that it extends, not in a subtree's file. If a whole
 * branch had to be copied into the entry, returns the branch's name. Otherwise NULL. */
const char *bt_edit_as_change(BtEditBuffer *buffer, const BtTree *tree, const BtEdit *edit);

bool bt_json_holds(const BtJson *container, const BtJson *value);

#endif
