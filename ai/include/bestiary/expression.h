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
    BT_MAX_GIVEN = 4,
    /* A tick's work limit. It counts the terms evaluated in loops, and the steps that planners
     * try. */
    BT_MAX_WORK = 1000000,
};

/* A variable for an expression, whose value the host supplies with each evaluation. It hides a key
 * of the same name. */
typedef struct {
    const char *name; // must outlive the tree; NULL for an unused entry
    BtKinds holds;    // 0 for anything
} BtGiven;

/* Call this only from BtLoadOptions' `read_host_fields`. Unless `kinds` is 0, the expression must
 * be able to give one of those kinds. `given` may be NULL. Returns 0 after reporting an error. */
BtExpr bt_expression_compile(struct BtLoader *loader, const BtJson *field, BtKinds kinds,
                             const BtGiven given[BT_MAX_GIVEN]);

/* `agent` must use the tree that `expression` was compiled with. Nothing is traced. Terms evaluated
 * in loops are counted in `work`. Past BT_MAX_WORK, any expression with a loop is unset. */
BtValue bt_expression_value(const BtAgent *agent, BtExpr expression,
                            const BtValue given[BT_MAX_GIVEN], int32_t *work);

/* Whether any part of the expression calls the host's function of that name. */
bool bt_expression_calls(const BtTree *tree, BtExpr expression, const char *function);

BT_END_DECLS

#endif
