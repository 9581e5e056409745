#include "ai/expr/parser.h"

#include "ai/base/diagnostics.h"
#include "ai/base/numbers.h"

#include <stdarg.h>

enum {
    MAX_LEVELS = 100,
    MAX_HEIGHT = 1000, // bounds the recursion over a long chain, such as 1 + 1 + 1...
    MAX_TERMS = 200000,
};

BtPosition bt_parser_place(BtParser *parser)
{
    return bt_string_walk_to(&parser->walk, (int)(parser->token.start - parser->source.json->text));
}

BtExpr bt_parser_fail(BtParser *parser, BtPosition where, const char *format, ...)
{
    if (!parser->failed) {
        va_list arguments;
        va_start(arguments, format);
        bt_report_list(parser->loader->diagnostics, BT_ERROR, where, format, arguments);
        va_end(arguments);
    }
    parser->failed = true;
    parser->token.kind = BT_TOKEN_END;
    return 0;
}

void bt_parser_advance(BtParser *parser)
{
    if (parser->failed)
        return;
    parser->token = bt_token_next(parser->token.start + parser->token.length);
    if (parser->token.kind == BT_TOKEN_WRONG)
        bt_parser_fail(parser, bt_parser_place(parser), "%s", parser->token.problem);
}

bool bt_parser_accept(BtParser *parser, const char *spelling)
{
    if (parser->failed || !bt_token_is(parser->token, spelling))
        return false;
    bt_parser_advance(parser);
    return true;
}

void bt_parser_close_bracket(BtParser *parser)
{
    if (!bt_parser_accept(parser, ")"))
        bt_parser_fail(parser, bt_parser_place(parser), "a closing bracket is missing here");
}

char *bt_parser_text(BtParser *parser, int before, int after)
{
    const int length = parser->token.length - before - after;
    return bt_arena_adopt(&parser->loader->scratch,
                          bt_format("%.*s", length, parser->token.start + before));
}

bool bt_parser_descend(BtParser *parser)
{
    if (++parser->level > MAX_LEVELS)
        bt_parser_fail(parser, bt_parser_place(parser),
                       "an expression may be at most %d levels deep", MAX_LEVELS);
    return !parser->failed;
}

void bt_parser_add_operand(BtParser *parser, BtTerm *term, BtExpr operand)
{
    BtTerm *terms = parser->loader->tree->terms.items;
    if (parser->failed)
        return;
    if (term->operand_count++ == 0) {
        term->left = operand;
    } else {
        BtExpr last = term->left;
        while (terms[last].next)
            last = terms[last].next;
        terms[last].next = operand;
        term->right = terms[term->left].next;
    }
    term->height = bt_max(term->height, terms[operand].height);
}

BtExpr bt_parser_add_term(BtParser *parser, BtTerm term)
{
    BtTree *tree = parser->loader->tree;
    if (term.height++ > MAX_HEIGHT) // the height is one more than the number of operators
        return bt_parser_fail(parser, term.where, "an expression may chain at most %d operators",
                              MAX_HEIGHT);
    if (tree->terms.count > MAX_TERMS) {
        parser->loader->gave_up = true;
        return bt_parser_fail(parser, term.where,
                              "a tree's expressions may have at most %d terms in all", MAX_TERMS);
    }
    if (parser->failed)
        return 0;
    *BT_PUSH(tree->terms) = term;
    return tree->terms.count - 1;
}
