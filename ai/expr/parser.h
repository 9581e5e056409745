/* State that parse.c (operators) and names.c (words) share. After the first error, the parser stops
 * consuming text, and each function that returns a BtExpr returns 0. */
#ifndef BT_EXPR_PARSER_H
#define BT_EXPR_PARSER_H

#include "ai/base/json.h"
#include "ai/base/token.h"
#include "ai/load/loader.h"

typedef struct {
    BtLoader *loader;
    BtScoped source;
    BtToken token;
    BtStringWalk walk;
    int level;
    bool failed;
} BtParser;

/* The position of the current token in the file. */
BtPosition bt_parser_place(BtParser *parser);
BtExpr bt_parser_fail(BtParser *parser, BtPosition where, const char *format, ...) BT_PRINTF(3, 4);
void bt_parser_advance(BtParser *parser);
/* Consumes the token if it is that symbol or word. */
bool bt_parser_accept(BtParser *parser, const char *spelling);
void bt_parser_close_bracket(BtParser *parser);
/* The token's text without `before` leading and `after` trailing bytes. Valid during the load. */
char *bt_parser_text(BtParser *parser, int before, int after);
/* Raises `level`, and returns false if the nesting is too deep. The caller must lower it again. */
bool bt_parser_descend(BtParser *parser);

void bt_parser_add_operand(BtParser *parser, BtTerm *term, BtExpr operand);
BtExpr bt_parser_add_term(BtParser *parser, BtTerm term);

/* --- Reads an expression into terms, by recursive descent. */

/* Returns 0 after reporting an error. */
BtExpr bt_parse_expression(BtLoader *loader, BtScoped source);

/* These two are for names.c. bt_parse_inner parses a function's argument, and bt_parse_at_level
 * parses the value of a $parameter. */
BtExpr bt_parse_inner(BtParser *parser);
BtExpr bt_parse_at_level(BtLoader *loader, BtScoped source, int level);

/* --- The words in an expression: keys, loop variables, $parameters, `a.key` and calls. */

/* Each function parses from the parser's current token. */
BtExpr bt_parse_word(BtParser *parser);
BtExpr bt_parse_parameter(BtParser *parser);

/* Parses a table's index and the ] after it. */
BtExpr bt_parse_index(BtParser *parser);
/* Parses any `.key` that follows a closing bracket. */
BtExpr bt_parse_shown_after(BtParser *parser, BtExpr thing);

/* If the whole expression is the name of a key, such as "guard-post", returns a term that reads
 * that key. Otherwise returns 0. */
BtExpr bt_parse_whole_key(BtParser *parser);
/* Returns NULL after reporting an unknown group. */
const BtGroup *bt_use_group(BtLoader *loader, const char *name, BtPosition where, bool takes_cells);

#endif
