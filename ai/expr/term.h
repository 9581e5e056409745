/* A compiled expression is a small tree of terms. All of a tree's terms lie in one array, operands
 * before the term that uses them, and a BtExpr is the index of an expression's top term. */
#ifndef BT_EXPR_TERM_H
#define BT_EXPR_TERM_H

#include <bestiary/ai.h>

typedef enum {
    BT_OP_CONSTANT,
    BT_OP_KEY,
    BT_OP_AGE, // its operand is a key
    BT_OP_CALL,
    BT_OP_ABS,
    BT_OP_MIN,
    BT_OP_MAX,
    BT_OP_NEGATE,
    BT_OP_MULTIPLY,
    BT_OP_DIVIDE,
    BT_OP_REMAINDER,
    BT_OP_ADD,
    BT_OP_SUBTRACT,
    BT_OP_LESS,
    BT_OP_AT_MOST,
    BT_OP_GREATER,
    BT_OP_AT_LEAST,
    BT_OP_EQUAL,
    BT_OP_UNEQUAL,
    BT_OP_NOT,
    BT_OP_AND,
    BT_OP_OR,
    BT_OP_COUNT,
} BtOp;

/* From the loosest to the tightest. */
typedef enum {
    BT_BINDS_OR,
    BT_BINDS_AND,
    BT_BINDS_NOT,
    BT_BINDS_COMPARISON,
    BT_BINDS_SUM,
    BT_BINDS_PRODUCT,
    BT_BINDS_SIGN,
    BT_BINDS_ATOM,
} BtBinding;

typedef struct {
    const char *spelling;
    const char *alias; // or NULL
    BtBinding binds;
} BtOperator;

extern const BtOperator bt_operators[BT_OP_COUNT];

/* The engine's own function of that name, or else BT_OP_CALL. */
BtOp bt_function_op(const char *name);

typedef struct {
    BtOp op;
    BtExpr left; // 0 if it has no such operand
    BtExpr right;
    BtKey key;
    BtValue constant;
    const BtFunction *function;
    int height;
    BtKinds kinds; // what it may give, besides unset
    BtPosition where;
} BtTerm;

#endif
