/* The words in an expression: keys, bound members, parameters, shown keys and calls. */
#ifndef BT_EXPR_NAMES_H
#define BT_EXPR_NAMES_H

#include "ai/expr/parser.h"

/* Each starts at the parser's token. */
BtExpr bt_parse_word(BtParser *parser);
BtExpr bt_parse_parameter(BtParser *parser);
/* Takes any `.key` that follows a closing bracket. */
BtExpr bt_parse_shown_after(BtParser *parser, BtExpr thing);

/* Before the first token: the key that the whole text names, as in "guard-post"; or 0. */
BtExpr bt_parse_whole_key(BtParser *parser);
/* NULL after reporting. The message offers `cells` too, if those would do. */
const BtGroup *bt_use_group(BtLoader *loader, const char *name, BtPosition where, bool takes_cells);

#endif
