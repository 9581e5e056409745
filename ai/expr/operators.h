/* Arithmetic on numbers and places, and comparisons. */
#ifndef BT_EXPR_OPERATORS_H
#define BT_EXPR_OPERATORS_H

#include "ai/expr/term.h"

BtEvaluator *bt_operator_evaluator(BtOp op);
/* What an arithmetic operator may give; nothing if it can never apply. `right` is ignored for a
 * negation. */
BtKinds bt_arithmetic_kinds(BtOp op, BtKinds left, BtKinds right);

#endif
