/* Arithmetic on numbers and places, and comparisons. */

#include "ai/expr/evaluate.h"

#include <math.h>

BtKinds bt_arithmetic_kinds(BtOp op, BtKinds left, BtKinds right)
{
    if (op == BT_OP_NEGATE)
        right = BT_KINDS(BT_NUMBER);
    const bool is_left_number = left & BT_KINDS(BT_NUMBER);
    const bool is_right_number = right & BT_KINDS(BT_NUMBER);
    bool may_be_place = false;
    if (op == BT_OP_ADD || op == BT_OP_SUBTRACT)
        may_be_place = (left & BT_SOMEWHERE) && (right & BT_SOMEWHERE);
    else if (op != BT_OP_REMAINDER)
        may_be_place = ((left & BT_SOMEWHERE) && is_right_number) ||
                       (op == BT_OP_MULTIPLY && is_left_number && (right & BT_SOMEWHERE));
    return (is_left_number && is_right_number ? BT_KINDS(BT_NUMBER) : 0) |
           (may_be_place ? BT_KINDS(BT_PLACE) : 0);
}

static inline double calculate(BtOp op, double left, double right)
{
    switch (op) {
    case BT_OP_NEGATE:
        return -left;
    case BT_OP_MULTIPLY:
        return left * right;
    case BT_OP_DIVIDE:
        return left / right;
    case BT_OP_REMAINDER:
        return fmod(left, right);
    case BT_OP_ADD:
        return left + right;
    default:
        return left - right;
    }
}

static double across(BtValue value)
{
    return value.kind == BT_NUMBER ? value.number : value.place.x;
}

static double down(BtValue value)
{
    return value.kind == BT_NUMBER ? value.number : value.place.y;
}

static BtValue calculate_place(BtOp op, BtValue left, BtValue right)
{
    if (!bt_arithmetic_kinds(op, BT_KINDS(left.kind), BT_KINDS(right.kind)))
        return bt_unset();
    return bt_rounded_place(calculate(op, across(left), across(right)),
                            calculate(op, down(left), down(right)));
}

static inline BtValue arithmetic(BtOp op, const BtTick *tick, const BtTerm *term)
{
    const BtValue left = bt_term_value(tick, term->operands[0]);
    const BtValue right = op == BT_OP_NEGATE ? left : bt_term_value(tick, term->operands[1]);
    if (left.kind == BT_NUMBER && right.kind == BT_NUMBER)
        return bt_finite_number(calculate(op, left.number, right.number));
    return calculate_place(op, left, right);
}

static inline bool is_in_order(BtOp op, double left, double right)
{
    switch (op) {
    case BT_OP_LESS:
        return left < right;
    case BT_OP_AT_MOST:
        return left <= right;
    case BT_OP_GREATER:
        return left > right;
    case BT_OP_AT_LEAST:
        return left >= right;
    default:
        return (left == right) == (op == BT_OP_EQUAL);
    }
}

static inline BtValue comparison(BtOp op, const BtTick *tick, const BtTerm *term)
{
    const BtValue left = bt_term_value(tick, term->operands[0]);
    const BtValue right = bt_term_value(tick, term->operands[1]);
    if (left.kind == BT_NUMBER && right.kind == BT_NUMBER)
        return bt_boolean(is_in_order(op, left.number, right.number));
    return bt_boolean(op >= BT_OP_EQUAL && left.kind == right.kind && left.kind != BT_UNSET &&
                      bt_value_same(left, right) == (op == BT_OP_EQUAL));
}

/* Each operator gets its own function, so that the compiler can remove the switch on `op`. */
// clang-format off
#define OPERATORS(OPERATOR) \
    OPERATOR(NEGATE, arithmetic) \
    OPERATOR(MULTIPLY, arithmetic) \
    OPERATOR(DIVIDE, arithmetic) \
    OPERATOR(REMAINDER, arithmetic) \
    OPERATOR(ADD, arithmetic) \
    OPERATOR(SUBTRACT, arithmetic) \
    OPERATOR(LESS, comparison) \
    OPERATOR(AT_MOST, comparison) \
    OPERATOR(GREATER, comparison) \
    OPERATOR(AT_LEAST, comparison) \
    OPERATOR(EQUAL, comparison) \
    OPERATOR(UNEQUAL, comparison)
// clang-format on

#define DEFINE(op, family)                                               \
    static BtValue evaluate_##op(const BtTick *tick, const BtTerm *term) \
    {                                                                    \
        return family(BT_OP_##op, tick, term);                           \
    }
OPERATORS(DEFINE)

#define ROW(op, family) [BT_OP_##op] = evaluate_##op,

BtEvaluator *bt_operator_evaluator(BtOp op)
{
    static BtEvaluator *const evaluators[BT_OP_END] = {OPERATORS(ROW)};
    return evaluators[op];
}
