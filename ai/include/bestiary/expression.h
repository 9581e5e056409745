/* Expressions in a host's own fields, such as the damage of a spell. They are compiled with the
 * tree of the same file, and can read its keys. */
#ifndef BESTIARY_EXPRESSION_H
#define BESTIARY_EXPRESSION_H

#include "json.h"
#include "mind.h"
#include "node.h"
#include "tree.h"

BT_BEGIN_DECLS

enum {
    BT_MAX_GIVEN = 3,
    BT_MAX_WORK = 1000000, // the most loop terms and plan steps in one tick
};

/* A name whose value the host gives with each evaluation. It hides a key of the same name. */
typedef struct {
    const char *name; // must outlive the tree; NULL for an unused entry
    BtKinds holds;    // 0 for anything
} BtGiven;

/* Call it only from BtLoadOptions' `read_host_fields`. The expression must be able to have one of
 * `kinds`, unless that is 0. `given` may be NULL. Returns 0 after reporting an error. */
BtExpr bt_expression_compile(struct BtLoader *loader, const BtJson *field, BtKinds kinds,
                             const BtGiven given[BT_MAX_GIVEN]);

/* `agent` must have the tree with which it was compiled. Nothing is traced. The terms in its loops
 * are added to `work`; once that is past BT_MAX_WORK, an expression with a loop is unset. */
BtValue bt_expression_value(const BtAgent *agent, BtExpr expression,
                            const BtValue given[BT_MAX_GIVEN], int32_t *work);

BT_END_DECLS

#endif
