/* The words in an expression: keys, bound members, parameters, shown keys and calls. */
#ifndef BT_EXPR_NAMES_H
#define BT_EXPR_NAMES_H

#include "ai/expr/parser.h"

/* Each starts at the parser's token. */
BtExpr bt_parse_word(BtParser *parser);
BtExpr bt_parse_parameter(BtParser *parser);
/* Parses any `.key` that follows a closing bracket. */
BtExpr bt_parse_shown_after(BtParser *parser, BtExpr thing);

/* If the whole text is the name of a key, such as "guard-post", returns that key. Otherwise 0. */
BtExpr bt_parse_whole_key(BtParser *parser);
/* Returns NULL after reporting an unknown group. */
const BtGroup *bt_use_group(BtLoader *loader, const char *name, BtPosition where, bool takes_cells);

#endif
