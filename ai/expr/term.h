/* An expression is a small tree of terms. All of a tree's terms lie in one array, operands before
 * the term that uses them, and a BtExpr is the index of an expression's top term. */
#ifndef BT_EXPR_TERM_H
#define BT_EXPR_TERM_H

#include <bestiary/diagnostics.h>
#include <bestiary/node.h>
#include <bestiary/registry.h>

typedef enum {
    BT_OP_CONSTANT,
    BT_OP_KEY,
    BT_OP_BOUND, // `it`: a loop's current member, or a value from the host
    BT_OP_ENTRY, // table[index]
    BT_OP_SHOWN, // a.key, or a.table[index]
    BT_OP_CALL,  // a call to a function that takes its arguments' values
    // These look like calls, but choose which operands to evaluate.
    BT_OP_AGE,
    BT_OP_IF,
    BT_OP_FIRST,
    BT_OP_COUNT,
    BT_OP_SUM,
    BT_OP_MEAN,
    // The operators.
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
    BT_OP_END,
} BtOp;

/* Operator precedence, from the lowest to the highest. */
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

/* Indexed by BtOp. Only the entries from BT_OP_NEGATE onward are filled in. */
extern const BtOperator bt_operators[BT_OP_END];

enum {
    BT_MAX_LOOPS = 2, // how deeply loops may be nested
};

typedef struct BtTerm BtTerm;
typedef BtValue BtEvaluator(const BtTick *tick, const BtTerm *term);

struct BtTerm {
    // The compiled form, which codegen.c fills in.
    BtEvaluator *evaluate;
    BtBelief (*read)(void *host, int id); // reads a host key
    int host_id;
    const BtTerm *operands[2];
    const BtTerm *first_test;         // where to start, when this term is run as a condition
    const BtTerm *if_true, *if_false; // the next test to jump to

    bool is_clause; // an operand of `and`, `or` or `not`
    bool has_loop;
    int size; // the number of terms, not counting loop bodies

    // The term as it was parsed.
    BtOp op;
    BtExpr left, right; // its first two operands, or 0
    BtExpr next;        // the operand after this one
    int operand_count;
    BtKey key;
    int slot; // the index of the loop variable that this term reads or sets
    BtValue constant;
    const BtFunction *function;
    const BtGroup *group;
    const char *name; // the name of a loop variable or of another entity's key
    int height;
    BtKinds kinds; // the kinds of value that this term can give, besides unset
    BtPosition where;
};

/* `terms` is the tree's array. */
#define BT_EACH_OPERAND(operand, terms, term) \
    for (BtExpr operand = (term)->left; operand; operand = (terms)[operand].next)

static inline BtBinding bt_binding_of(const BtTerm *term)
{
    return term->op < BT_OP_NEGATE ? BT_BINDS_ATOM : bt_operators[term->op].binds;
}

static inline bool bt_is_loop(const BtTerm *term)
{
    return term->op >= BT_OP_COUNT && term->op <= BT_OP_MEAN;
}

static inline bool bt_is_logic(const BtTerm *term)
{
    return term->op >= BT_OP_NOT;
}

/* Returns true if the expression is a literal number, with or without a minus. */
bool bt_written_number(const BtTerm *terms, BtExpr expression, double *number);

#endif
