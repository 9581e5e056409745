#include "ai/expr/term.h"

const BtOperator bt_operators[BT_OP_END] = {
    [BT_OP_NEGATE] = {"-", NULL, BT_BINDS_SIGN},
    [BT_OP_MULTIPLY] = {"*", NULL, BT_BINDS_PRODUCT},
    [BT_OP_DIVIDE] = {"/", NULL, BT_BINDS_PRODUCT},
    [BT_OP_REMAINDER] = {"%", NULL, BT_BINDS_PRODUCT},
    [BT_OP_ADD] = {"+", NULL, BT_BINDS_SUM},
    [BT_OP_SUBTRACT] = {"-", NULL, BT_BINDS_SUM},
    [BT_OP_LESS] = {"<", NULL, BT_BINDS_COMPARISON},
    [BT_OP_AT_MOST] = {"<=", NULL, BT_BINDS_COMPARISON},
    [BT_OP_GREATER] = {">", NULL, BT_BINDS_COMPARISON},
    [BT_OP_AT_LEAST] = {">=", NULL, BT_BINDS_COMPARISON},
    [BT_OP_EQUAL] = {"==", NULL, BT_BINDS_COMPARISON},
    [BT_OP_UNEQUAL] = {"!=", NULL, BT_BINDS_COMPARISON},
    [BT_OP_NOT] = {"not", "!", BT_BINDS_NOT},
    [BT_OP_AND] = {"and", "&&", BT_BINDS_AND},
    [BT_OP_OR] = {"or", "||", BT_BINDS_OR},
};

bool bt_written_number(const BtTerm *terms, BtExpr expression, double *number)
{
    const bool is_negated = terms[expression].op == BT_OP_NEGATE;
    const BtTerm *term = &terms[is_negated ? terms[expression].left : expression];
    if (term->op != BT_OP_CONSTANT || term->constant.kind != BT_NUMBER)
        return false;
    *number = is_negated ? -term->constant.number : term->constant.number;
    return true;
}
