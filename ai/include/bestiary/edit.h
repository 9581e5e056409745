/* Changing a tree by changing the text of its file, as little as will do. Comments travel with
 * their nodes, and all else stays byte for byte. Nothing here writes to a disk, or checks that the
 * result loads. */
#ifndef BT_INCLUDE_BESTIARY_EDIT_H
#define BT_INCLUDE_BESTIARY_EDIT_H

#include "json.h"
#include "tree.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BT_MAX_ROUTE = 4,
};

/* A new value for a field, or for something inside one. */
typedef struct {
    const char *route[BT_MAX_ROUTE]; // names, and positions in lists as digits; the rest are NULL
    const char *value;               // JSON; NULL removes it
} BtSetting;

typedef enum {
    BT_EDIT_SET,    // the node's fields; or with BT_NO_NODE, those of the tree's own file
    BT_EDIT_FOLLOW, // `json` becomes the node's next sibling; or with `places` of -1, the one
                    // before,
    BT_EDIT_APPEND, // or its last child,
    BT_EDIT_SERVE,  // or its last service,
    BT_EDIT_WRAP,   // or its parent, which is given without children
    BT_EDIT_MOVE,   // among its siblings
    BT_EDIT_DELETE,
} BtEditKind;

typedef struct {
    BtEditKind kind;
    BtNodeId node;
    const char *json; // a node, with any comments round it
    const BtSetting *settings;
    int setting_count;
    int places;       // to move it by; negative for earlier
    const char *keys; // optional: an object of keys, to declare those that the tree lacks
    bool spares_base; // for a node that is inherited: the edit goes into the tree's own `changes`
} BtEdit;

typedef struct {
    int file;            // which of the tree's files
    char *text;          // all of it (caller frees); or NULL
    const char *problem; // then, why it cannot be done
    const char *copied;  // the name of an inherited branch that had to be copied whole; or NULL
} BtEdited;

BtEdited bt_tree_edit(const BtTree *tree, const BtEdit *edit);

#ifdef __cplusplus
}
#endif

#endif
