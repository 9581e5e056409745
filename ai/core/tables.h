/* Reading and writing the entries of tables. The host stores them: see BtTableHooks. */
#ifndef BT_CORE_TABLES_H
#define BT_CORE_TABLES_H

#include "ai/core/tree.h"

/* If `key` stands for a table entry, such as `opinion[it]`, returns the table's key. Otherwise
 * returns `key` itself. */
static inline BtKey bt_stored_key(const BtTree *tree, BtKey key)
{
    const BtTerm *formula = &tree->terms.items[tree->keys.items[key].formula];
    return formula->op == BT_OP_ENTRY ? formula->key : key;
}

static inline bool bt_is_index(BtValue value)
{
    return BT_KINDS(value.kind) & BT_INDEX_KINDS;
}

typedef enum {
    BT_ENTRY_WRITTEN,
    BT_ENTRY_KEPT, // nothing changed, because a `finally` may not remove those entries
    BT_ENTRY_HAS_NO_INDEX,
} BtEntryWrite;

/* Stores `belief` in the entry that `key` stands for. If `key` names a whole table, an unset belief
 * empties it. */
BtEntryWrite bt_write_entries(const BtTick *tick, BtKey key, BtBelief belief);

#endif
