/* Edits a tree by changing its file's text as little as possible. Comments move with their nodes,
 * and everything else stays byte for byte. Nothing here writes to disk, or checks that the result
 * loads. */
#ifndef BT_INCLUDE_BESTIARY_EDIT_H
#define BT_INCLUDE_BESTIARY_EDIT_H

#include "json.h"
#include "tree.h"

#include <stdbool.h>

BT_BEGIN_DECLS

enum {
    BT_MAX_ROUTE = 4,
};

/* A new value for a field, or for something inside one. */
typedef struct {
    const char *route[BT_MAX_ROUTE]; // the path: field names and list indexes, then NULLs
    const char *value;               // the new value as JSON; NULL removes the field or item
} BtSetting;

typedef enum {
    BT_EDIT_SET,    // sets the node's fields; with BT_NO_NODE, sets the file's fields
    BT_EDIT_FOLLOW, // adds `json` after the node, or before it if `places` is -1
    BT_EDIT_APPEND, // adds `json` as the node's last child
    BT_EDIT_SERVE,  // adds `json` as the node's last service
    BT_EDIT_WRAP,   // makes `json`, which must have no children, the node's parent
    BT_EDIT_MOVE,   // moves the node among its siblings
    BT_EDIT_DELETE,
} BtEditKind;

typedef struct {
    BtEditKind kind;
    BtNodeId node;
    const char *json; // the JSON text of a node, with any comments around it
    const BtSetting *settings;
    int setting_count;
    int places;       // how far to move the node; negative for earlier
    const char *keys; // optional: an object of keys to declare if the tree lacks them
    /* To edit an inherited node, add to the tree's `changes`, and leave the base file alone. */
    bool spares_base;
    bool is_final; // for BT_EDIT_SERVE: add to `finally`, not to `services`
} BtEdit;

typedef struct {
    int file;            // an index into the tree's files
    char *text;          // the file's whole new text (caller frees); or NULL
    const char *problem; // if `text` is NULL: why the edit cannot be made
    const char *copied;  // the name of an inherited branch that had to be copied whole; or NULL
} BtEdited;

BtEdited bt_tree_edit(const BtTree *tree, const BtEdit *edit);

BT_END_DECLS

#endif
