/* The engine's own functions. */
#ifndef BT_EXPR_BUILTINS_H
#define BT_EXPR_BUILTINS_H

#include "ai/expr/term.h"

typedef struct {
    BtFunction function; // its `call` is set only for BT_OP_CALL
    BtOp op;

    bool folds; // f(a, b, c) is f(f(a, b), c)
    /* Optional: returns an error message if the arguments are wrong, or NULL. */
    const char *(*verify)(const BtTerm *terms, const BtTerm *call);
} BtBuiltin;

/* The array ends with {0}. */
extern const BtBuiltin bt_builtins[];

/* Finds a function by name, ignoring case. Returns NULL if there is none. */
const BtBuiltin *bt_find_builtin(const char *name);

#endif
