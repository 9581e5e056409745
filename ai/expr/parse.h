/* Compiles an expression, by recursive descent. After its first error it only unwinds. */
#ifndef BT_EXPR_PARSE_H
#define BT_EXPR_PARSE_H

#include "ai/load/loader.h"

/* 0 after reporting. */
BtExpr bt_parse_expression(BtLoader *loader, BtScoped source);

#endif
