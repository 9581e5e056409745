/* A draft is a mutable copy of some JSON. It keeps the original's strings and file positions. */
#ifndef BT_LOAD_DRAFT_H
#define BT_LOAD_DRAFT_H

#include "ai/load/loader.h"

/* A deep copy, which lasts as long as the tree. */
BtJson *bt_draft_copy(BtLoader *loader, const BtJson *json);

/* Puts `item` into a list or an object, in front of `next`; or at the end, if that is NULL. */
void bt_draft_insert(const BtJson *container, BtJson *item, const BtJson *next);
void bt_draft_remove(const BtJson *container, const BtJson *item);
/* Replaces `item` with `fresh`, which takes over its name. */
void bt_draft_replace(const BtJson *container, const BtJson *item, BtJson *fresh);

/* How the fields of one object are merged into another. */
typedef enum {
    BT_MERGE_FIELDS, // names ignore case; objects merge recursively; null removes
    BT_MERGE_NAMES,  // exact names, each replaced whole; a null removes
    BT_MERGE_KEYS,   // like BT_MERGE_NAMES, but null is an ordinary value
} BtMerging;

/* Merges a copy of `over` into `object`, which must be part of a copy made by bt_draft_copy. */
void bt_draft_merge(BtLoader *loader, const BtJson *object, const BtJson *over, BtMerging merging);

#endif
