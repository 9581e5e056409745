#include "ai/expr/term.h"

#include "ai/base/text.h"

const BtOperator bt_operators[BT_OP_COUNT] = {
    [BT_OP_CONSTANT] = {"", NULL, BT_BINDS_ATOM},
    [BT_OP_KEY] = {"", NULL, BT_BINDS_ATOM},
    [BT_OP_AGE] = {"age", NULL, BT_BINDS_ATOM},
    [BT_OP_CALL] = {"", NULL, BT_BINDS_ATOM},
    [BT_OP_ABS] = {"abs", NULL, BT_BINDS_ATOM},
    [BT_OP_MIN] = {"min", NULL, BT_BINDS_ATOM},
    [BT_OP_MAX] = {"max", NULL, BT_BINDS_ATOM},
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

BtOp bt_function_op(const char *name)
{
    for (BtOp op = BT_OP_AGE; op <= BT_OP_MAX; op++) {
        if (bt_same_word(name, bt_operators[op].spelling))
            return op;
    }
    return BT_OP_CALL;
}
