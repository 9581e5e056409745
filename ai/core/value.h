#ifndef BT_CORE_VALUE_H
#define BT_CORE_VALUE_H

#include <bestiary/ai.h>

#include <math.h>

/* "a number", "a place", and so on. */
const char *bt_kind_name(BtKind kind);

/* In a host's declarations, a set that is left out means any kind. */
static inline BtKinds bt_kinds_or_any(BtKinds declared)
{
    return declared ? declared : BT_ANY_KIND;
}

static inline BtKinds bt_argument_kinds(const BtFunction *function, int index)
{
    return index == 1 && function->takes_second ? function->takes_second
                                                : bt_kinds_or_any(function->takes);
}

// The public bt_unset, bt_boolean, bt_number and bt_value_holds, inline for the evaluator.
#define BT_UNSET_VALUE ((BtValue){.kind = BT_UNSET})

static inline BtValue bt_truth(bool truth)
{
    return (BtValue){.kind = BT_BOOLEAN, .truth = truth};
}

static inline BtValue bt_finite_number(double number)
{
    // Adding 0 turns -0 into 0, so that equal numbers hash alike.
    return isfinite(number) ? (BtValue){.kind = BT_NUMBER, .number = number + 0.0} : BT_UNSET_VALUE;
}

static inline bool bt_is_true(BtValue value)
{
    if (value.kind == BT_BOOLEAN)
        return value.truth;
    return value.kind == BT_NUMBER ? value.number != 0 : value.kind != BT_UNSET;
}

/* Unset if no place can hold it. */
BtValue bt_rounded_place(double x, double y);

static inline bool bt_has_expired(const BtBelief *belief, int32_t turn)
{
    return belief->expires != 0 && turn >= belief->expires;
}

uint64_t bt_hash_place(uint64_t hash, BtPlace place);
uint64_t bt_hash_belief(uint64_t hash, const BtBelief *belief);

#endif
