/* The engine's own functions. */
#ifndef BT_EXPR_BUILTINS_H
#define BT_EXPR_BUILTINS_H

#include "ai/expr/term.h"

typedef struct {
    BtFunction function; // with a `call` only for BT_OP_CALL
    BtOp op;

    bool folds; // f(a, b, c) is f(f(a, b), c)
    /* Optional: what is wrong with the arguments as they are written, or NULL. */
    const char *(*verify)(const BtTerm *terms, const BtTerm *call);
} BtBuiltin;

/* Ends with {0}. */
extern const BtBuiltin bt_builtins[];

/* In any letter case; NULL if there is none. */
const BtBuiltin *bt_find_builtin(const char *name);

#endif
