#ifndef BT_CORE_VALUE_H
#define BT_CORE_VALUE_H

#include <bestiary/tools.h>

#include <math.h>

/* Returns "a number", "a place", and so on. */
const char *bt_kind_name(BtKind kind);

/* If the host has declared no kinds for a value, any kind is allowed. */
static inline BtKinds bt_kinds_or_any(BtKinds declared)
{
    return declared ? declared : BT_ANY_KIND;
}

static inline BtKinds bt_argument_kinds(const BtFunction *function, int index)
{
    return index == 1 && function->takes_second ? function->takes_second
                                                : bt_kinds_or_any(function->takes);
}

/* An inline version of bt_number, for the evaluator. The public bt_number is not inline, because a
 * host may be built with -ffast-math. */
static inline BtValue bt_finite_number(double number)
{
    // Adding 0 turns -0 into 0, so that equal numbers hash alike.
    return isfinite(number) ? (BtValue){.kind = BT_NUMBER, .number = number + 0.0} : bt_unset();
}

/* Returns unset if the coordinates do not fit in a BtPlace. */
BtValue bt_rounded_place(double x, double y);

static inline bool bt_has_expired(const BtBelief *belief, int32_t turn)
{
    return belief->expires != 0 && turn >= belief->expires;
}

uint64_t bt_hash_place(uint64_t hash, BtPlace place);
uint64_t bt_hash_belief(uint64_t hash, const BtBelief *belief);

/* Unlike bt_value_same, this also compares where and when an entity was seen. */
static inline bool bt_value_is_identical(const BtValue *a, const BtValue *b)
{
    if (a->kind != b->kind || a->kind == BT_UNSET)
        return a->kind == b->kind;
    if (a->kind == BT_BOOLEAN)
        return a->truth == b->truth;
    if (a->kind == BT_NUMBER)
        return a->number == b->number;
    const bool is_same_sighting =
        a->kind != BT_ENTITY ||
        (a->place.x == b->place.x && a->place.y == b->place.y && a->entity.seen == b->entity.seen);
    return is_same_sighting && bt_value_same(*a, *b);
}

static inline bool bt_belief_is_identical(const BtBelief *a, const BtBelief *b)
{
    return a->turn == b->turn && a->expires == b->expires && a->source == b->source &&
           a->writer == b->writer && a->from == b->from &&
           bt_value_is_identical(&a->value, &b->value);
}

#endif
