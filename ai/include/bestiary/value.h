/* What a blackboard can hold. Values contain no pointers, so they are copied freely. */
#ifndef BESTIARY_VALUE_H
#define BESTIARY_VALUE_H

#include "system.h"

#include <stdbool.h>
#include <stdint.h>

BT_BEGIN_DECLS

typedef struct {
    int16_t x, y;
} BtPlace;

/* Identifies a text or a route. A symbol is a hash of the content, so it is the same in every run.
 * The registry holds the content. */
typedef uint64_t BtSymbol;

typedef enum {
    BT_UNSET,
    BT_BOOLEAN,
    BT_NUMBER,
    BT_TEXT,
    BT_PLACE,
    BT_ROUTE,
    BT_ENTITY,
    BT_KIND_COUNT,
} BtKind;

/* A set of kinds, such as BT_KINDS(BT_PLACE) | BT_KINDS(BT_ENTITY). */
typedef unsigned BtKinds;
#define BT_KINDS(kind) (1U << (kind))
#define BT_ANY_KIND (BT_KINDS(BT_KIND_COUNT) - BT_KINDS(BT_BOOLEAN))
#define BT_SOMEWHERE (BT_KINDS(BT_PLACE) | BT_KINDS(BT_ENTITY))

typedef struct {
    uint32_t id;  // the host's own handle
    int32_t seen; // the turn on which it was last perceived at `place`
} BtEntity;

typedef struct {
    BtKind kind;
    BtPlace place; // of a place or an entity
    union {
        bool truth;
        double number;
        BtSymbol symbol; // of a text or a route
        BtEntity entity;
    };
} BtValue;

/* Where a belief came from. A host numbers its own sources from BT_SOURCE_HOST. */
typedef enum {
    BT_SOURCE_FIRST_VALUE,
    BT_SOURCE_TREE,
    BT_SOURCE_OUTSIDE,
    BT_SOURCE_PACK,
    BT_SOURCE_HOST = 16,
} BtSource;

/* A blackboard value with its source and turn. An unset belief may still say how it was lost. */
typedef struct {
    BtValue value;
    int32_t turn;    // when it was written
    int32_t expires; // the first turn on which it is unset, or 0 for never
    uint16_t source;
    uint16_t writer; // for BT_SOURCE_TREE: the writing node's id plus one, or 0
    uint32_t from;   // the id of the entity that the value came from, or 0
} BtBelief;

inline BtValue bt_unset(void)
{
    const BtValue value = {BT_UNSET, {0, 0}, {false}};
    return value;
}

inline BtValue bt_boolean(bool truth)
{
    const BtValue value = {BT_BOOLEAN, {0, 0}, {truth}};
    return value;
}
/* Returns an unset value if `number` is not finite. */
BtValue bt_number(double number);
BtValue bt_place(BtPlace place);
BtValue bt_entity(uint32_t id, BtPlace place, int32_t seen);
/* Makes a value from a string that the registry already holds, from a tree or from
 * bt_registry_text. Any other string compares correctly, but is shown and saved as "". */
BtValue bt_known_text(const char *text);

BtSymbol bt_symbol(const char *text);

/* A value counts as true ("holds") unless it is unset, false or 0. */
inline bool bt_value_holds(BtValue value)
{
    if (value.kind == BT_BOOLEAN)
        return value.truth;
    return value.kind == BT_NUMBER ? value.number != 0 : value.kind != BT_UNSET;
}
/* Entities are the same when their ids are, wherever they were seen. */
bool bt_value_same(BtValue a, BtValue b);
bool bt_value_has_place(BtValue value);

BT_END_DECLS

#endif
