#include "ai/core/trace.h"
#include "ai/core/tree.h"
#include "ai/core/value.h"

#include <math.h>

static BtValue evaluate(const BtAgent *agent, BtExpr expression);

static BtValue calculate(BtOp op, double left, double right)
{
    // bt_number turns what is not finite, such as a division by zero, into unset.
    switch (op) {
    case BT_OP_ABS:
        return bt_number(fabs(left));
    case BT_OP_NEGATE:
        return bt_number(-left);
    case BT_OP_MIN:
        return bt_number(left < right ? left : right);
    case BT_OP_MAX:
        return bt_number(left > right ? left : right);
    case BT_OP_MULTIPLY:
        return bt_number(left * right);
    case BT_OP_DIVIDE:
        return bt_number(left / right);
    case BT_OP_REMAINDER:
        return bt_number(fmod(left, right));
    case BT_OP_ADD:
        return bt_number(left + right);
    default:
        return bt_number(left - right);
    }
}

static bool compare(BtOp op, BtValue left, BtValue right)
{
    if (left.kind != right.kind || left.kind == BT_UNSET)
        return false;
    if (op == BT_OP_EQUAL || op == BT_OP_UNEQUAL)
        return bt_value_same(left, right) == (op == BT_OP_EQUAL);
    if (left.kind != BT_NUMBER)
        return false;
    switch (op) {
    case BT_OP_LESS:
        return left.number < right.number;
    case BT_OP_AT_MOST:
        return left.number <= right.number;
    case BT_OP_GREATER:
        return left.number > right.number;
    default:
        return left.number >= right.number;
    }
}

static BtValue call(const BtAgent *agent, const BtTerm *term)
{
    const BtExpr operands[BT_MAX_ARGUMENTS] = {term->left, term->right};
    BtValue arguments[BT_MAX_ARGUMENTS];
    const BtKinds takes = bt_kinds_or_any(term->function->takes);
    bool are_fit = true;
    int count = 0;
    for (; count < BT_MAX_ARGUMENTS && operands[count]; count++) {
        arguments[count] = evaluate(agent, operands[count]);
        are_fit = are_fit && (takes & BT_KINDS(arguments[count].kind));
    }
    return are_fit ? term->function->call(agent->host, arguments, count) : bt_unset();
}

static void note(const BtAgent *agent, BtExpr expression, BtBelief belief)
{
    if (agent->trace)
        agent->trace->terms[expression] = (BtNotedTerm){belief, agent->trace->round};
}

static BtBelief read_key(const BtAgent *agent, BtExpr expression)
{
    const BtBelief belief = bt_board_get(agent, agent->tree->terms.items[expression].key);
    note(agent, expression, belief);
    return belief;
}

static bool holds(const BtAgent *agent, BtExpr expression)
{
    return bt_value_holds(evaluate(agent, expression));
}

/* Kept out of line, so that evaluating a key or a constant costs little. */
__attribute__((noinline)) static BtValue apply(const BtAgent *agent, const BtTerm *term)
{
    switch (term->op) {
    case BT_OP_CALL:
        return call(agent, term);
    case BT_OP_AGE: {
        const BtBelief belief = read_key(agent, term->left);
        return belief.value.kind == BT_UNSET ? bt_unset() : bt_number(agent->turn - belief.turn);
    }
    case BT_OP_NOT:
        return bt_boolean(!holds(agent, term->left));
    case BT_OP_AND:
        return bt_boolean(holds(agent, term->left) && holds(agent, term->right));
    case BT_OP_OR:
        return bt_boolean(holds(agent, term->left) || holds(agent, term->right));
    default:
        break;
    }
    const BtValue left = evaluate(agent, term->left);
    const BtValue right = term->right ? evaluate(agent, term->right) : left;
    if (bt_operators[term->op].binds == BT_BINDS_COMPARISON)
        return bt_boolean(compare(term->op, left, right));
    if (left.kind != BT_NUMBER || right.kind != BT_NUMBER)
        return bt_unset();
    return calculate(term->op, left.number, right.number);
}

static BtValue evaluate(const BtAgent *agent, BtExpr expression)
{
    const BtTerm *term = &agent->tree->terms.items[expression];
    if (term->op == BT_OP_KEY)
        return read_key(agent, expression).value;
    const BtValue value = term->op == BT_OP_CONSTANT ? term->constant : apply(agent, term);
    note(agent, expression, (BtBelief){.value = value});
    return value;
}

BtValue bt_evaluate(const BtTick *tick, BtExpr expression)
{
    return evaluate(&tick->agent, expression);
}
