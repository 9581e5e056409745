#ifndef BT_CORE_VALUE_H
#define BT_CORE_VALUE_H

#include <bestiary/ai.h>

/* "a number", "a place", and so on. */
const char *bt_kind_name(BtKind kind);

/* In a host's declarations, a set that is left out means any kind. */
static inline BtKinds bt_kinds_or_any(BtKinds declared)
{
    return declared ? declared : BT_ANY_KIND;
}

uint64_t bt_hash_place(uint64_t hash, BtPlace place);
uint64_t bt_hash_belief(uint64_t hash, const BtBelief *belief);

#endif
