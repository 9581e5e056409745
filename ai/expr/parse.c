#include "ai/expr/parser.h"

#include "ai/base/values.h"
#include "ai/load/scope.h"

static BtExpr parse_binding(BtParser *parser, BtBinding binds);

static BtExpr take_constant(BtParser *parser, BtValue value)
{
    const BtTerm term = {.op = BT_OP_CONSTANT, .constant = value, .where = bt_parser_place(parser)};
    bt_parser_advance(parser);
    return bt_parser_add_term(parser, term);
}

static BtExpr parse_deeper(BtParser *parser, BtBinding binds)
{
    const BtExpr inner = bt_parser_descend(parser) ? parse_binding(parser, binds) : 0;
    parser->level--;
    return inner;
}

BtExpr bt_parse_inner(BtParser *parser)
{
    return parse_deeper(parser, BT_BINDS_OR);
}

static BtExpr parse_number(BtParser *parser)
{
    const char *typed = bt_parser_text(parser, 0, 0);
    double number = 0;
    if (!bt_text_to_number(typed, &number))
        return bt_parser_fail(parser, bt_parser_place(parser), "\"%s\" is not a number", typed);
    return take_constant(parser, bt_number(number));
}

static BtExpr parse_atom(BtParser *parser)
{
    const BtToken token = parser->token;
    if (parser->failed)
        return 0;
    if (token.kind == BT_TOKEN_NUMBER)
        return parse_number(parser);
    if (token.kind == BT_TOKEN_PARAMETER)
        return bt_parse_parameter(parser);
    if (token.kind == BT_TOKEN_TEXT)
        return take_constant(
            parser, bt_registry_text(parser->loader->registry, bt_parser_text(parser, 1, 1)));
    if (bt_token_is(token, "true") || bt_token_is(token, "false"))
        return take_constant(parser, bt_boolean(bt_token_is(token, "true")));
    if (token.kind == BT_TOKEN_WORD && !bt_token_is(token, "and") && !bt_token_is(token, "or") &&
        !bt_token_is(token, "not"))
        return bt_parse_word(parser);
    if (bt_parser_accept(parser, "(")) {
        const BtExpr inner = bt_parse_inner(parser);
        bt_parser_close_bracket(parser);
        return bt_parse_shown_after(parser, inner);
    }
    if (bt_token_is(token, "["))
        return bt_parser_fail(
            parser, bt_parser_place(parser),
            "square brackets follow only a table's name; write a place as place(x, y)");
    if (token.kind == BT_TOKEN_END)
        return bt_parser_fail(parser, bt_parser_place(parser),
                              "the expression ends where a value should be");
    return bt_parser_fail(parser, bt_parser_place(parser), "a value should be here, not \"%.*s\"",
                          token.length, token.start);
}

/* The operator of this precedence that the token spells, or BT_OP_END. */
static BtOp operator_here(const BtParser *parser, BtBinding binds)
{
    for (BtOp op = BT_OP_NEGATE; op < BT_OP_END; op++) {
        const BtOperator *candidate = &bt_operators[op];
        if (candidate->binds == binds && (bt_token_is(parser->token, candidate->spelling) ||
                                          bt_token_is(parser->token, candidate->alias)))
            return op;
    }
    return BT_OP_END;
}

static BtExpr parse_prefix(BtParser *parser, BtBinding binds)
{
    BtTerm term = {.op = operator_here(parser, binds)};
    if (term.op == BT_OP_END)
        return parse_binding(parser, binds + 1);
    term.where = bt_parser_place(parser);
    bt_parser_advance(parser);
    bt_parser_add_operand(parser, &term, parse_deeper(parser, binds));
    return bt_parser_add_term(parser, term);
}

static BtExpr parse_binding(BtParser *parser, BtBinding binds)
{
    if (binds == BT_BINDS_ATOM)
        return parse_atom(parser);
    if (binds == BT_BINDS_NOT || binds == BT_BINDS_SIGN)
        return parse_prefix(parser, binds);
    BtExpr left = parse_binding(parser, binds + 1);
    for (int count = 0; !parser->failed && operator_here(parser, binds) != BT_OP_END; count++) {
        BtTerm term = {.op = operator_here(parser, binds), .where = bt_parser_place(parser)};
        if (binds == BT_BINDS_COMPARISON && count > 0)
            return bt_parser_fail(parser, term.where,
                                  "comparisons do not chain; write a < b and b < c");
        bt_parser_advance(parser);
        bt_parser_add_operand(parser, &term, left);
        bt_parser_add_operand(parser, &term, parse_binding(parser, binds + 1));
        left = bt_parser_add_term(parser, term);
    }
    return left;
}

static BtExpr parse_text(BtParser *parser)
{
    const BtExpr whole_key = bt_parse_whole_key(parser);
    if (whole_key)
        return whole_key;
    bt_parser_advance(parser);
    const BtExpr expression = parse_binding(parser, BT_BINDS_OR);
    const BtToken rest = parser->token;
    if (bt_token_is(rest, ","))
        bt_parser_fail(parser, bt_parser_place(parser),
                       "a comma cannot be here; a fraction takes a point, as in 0.5");
    else if (bt_token_is(rest, "["))
        bt_parser_fail(parser, bt_parser_place(parser),
                       "only a table takes an index in square brackets");
    else if (bt_token_is(rest, ")") || bt_token_is(rest, "]"))
        bt_parser_fail(parser, bt_parser_place(parser), "this bracket closes nothing");
    else if (rest.kind != BT_TOKEN_END)
        bt_parser_fail(parser, bt_parser_place(parser),
                       "an operator, such as \"and\", is missing before \"%.*s\"", rest.length,
                       rest.start);
    return parser->failed ? 0 : expression;
}

BtExpr bt_parse_at_level(BtLoader *loader, BtScoped source, int level)
{
    BtParser parser = {.loader = loader, .source = source, .level = level};
    BtTerm constant = {.op = BT_OP_CONSTANT};
    if (!source.json) // a parameter with no value, in a subtree checked without a caller
        return bt_parser_add_term(&parser, constant);
    if (!bt_loader_charge(loader, source.json))
        return 0;
    if (source.json->type != BT_JSON_STRING) {
        constant.where = source.json->at;
        parser.failed = !bt_json_to_value(loader->registry, source.json, &constant.constant,
                                          loader->diagnostics);
        return bt_parser_add_term(&parser, constant);
    }
    parser.token.start = source.json->text;
    parser.walk = bt_string_walk(source.json);
    return parse_text(&parser);
}

BtExpr bt_parse_expression(BtLoader *loader, BtScoped source)
{
    const int terms_before = loader->tree->terms.count;
    const BtExpr expression = bt_parse_at_level(loader, source, 0);
    if (!expression)
        loader->tree->terms.count = terms_before;
    return expression;
}
