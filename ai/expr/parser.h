/* What the parts of the parser share: parse.c has the operators, and names.c the words. After its
 * first error, a parser only unwinds, and each function that gives a BtExpr gives 0. */
#ifndef BT_EXPR_PARSER_H
#define BT_EXPR_PARSER_H

#include "ai/base/json.h"
#include "ai/expr/token.h"
#include "ai/load/loader.h"

typedef struct {
    BtLoader *loader;
    BtScoped source;
    BtToken token;
    BtStringWalk walk;
    int level;
    bool failed;
} BtParser;

/* Of the token. */
BtPosition bt_parser_place(BtParser *parser);
BtExpr bt_parser_fail(BtParser *parser, BtPosition where, const char *format, ...) BT_PRINTF(3, 4);
void bt_parser_advance(BtParser *parser);
/* Moves on if the token is that sign or word. */
bool bt_parser_accept(BtParser *parser, const char *spelling);
void bt_parser_close_bracket(BtParser *parser);
/* The token's text, less `before` letters at its start and `after` at its end. It lasts as long as
 * the load. */
char *bt_parser_text(BtParser *parser, int before, int after);
/* Goes one level deeper, and returns false if that is too deep. The caller comes back up. */
bool bt_parser_descend(BtParser *parser);

/* Returns `term` one more operand. */
void bt_parser_add_operand(BtParser *parser, BtTerm *term, BtExpr operand);
BtExpr bt_parser_add_term(BtParser *parser, BtTerm term);

#endif
