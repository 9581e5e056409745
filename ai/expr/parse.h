/* Reads an expression into terms, by recursive descent. */
#ifndef BT_EXPR_PARSE_H
#define BT_EXPR_PARSE_H

#include "ai/expr/parser.h"

/* 0 after reporting. */
BtExpr bt_parse_expression(BtLoader *loader, BtScoped source);

/* For names.c: an argument, and the value of a parameter. */
BtExpr bt_parse_inner(BtParser *parser);
BtExpr bt_parse_at_level(BtLoader *loader, BtScoped source, int level);

#endif
