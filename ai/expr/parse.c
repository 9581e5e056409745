#include "ai/expr/parse.h"

#include "ai/base/diagnostics.h"
#include "ai/base/json.h"
#include "ai/base/suggest.h"
#include "ai/base/values.h"
#include "ai/core/registry.h"
#include "ai/expr/token.h"
#include "ai/load/keys.h"
#include "ai/load/loader.h"
#include "ai/load/scope.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_LEVELS = 100,
    MAX_HEIGHT = 1000, // bounds the recursion over a long chain, such as 1 + 1 + 1...
    MAX_TERMS = 200000,
};

typedef struct {
    BtLoader *loader;
    BtScoped source;
    BtToken token;
    BtStringWalk walk;
    int level;
    bool failed;
} Parser;

static BtExpr parse_binding(Parser *parser, BtBinding binds);
static BtExpr parse_at_level(BtLoader *loader, BtScoped source, int level);

static BtPosition here(Parser *parser)
{
    return bt_string_walk_to(&parser->walk, (int)(parser->token.start - parser->source.json->text));
}

BT_PRINTF(3, 4) static BtExpr fail_at(Parser *parser, BtPosition where, const char *format, ...)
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

static void advance(Parser *parser)
{
    if (parser->failed)
        return;
    parser->token = bt_token_next(parser->token.start + parser->token.length);
    if (parser->token.kind == BT_TOKEN_WRONG)
        fail_at(parser, here(parser), "%s", parser->token.problem);
}

static bool accept(Parser *parser, const char *spelling)
{
    if (parser->failed || !bt_token_is(parser->token, spelling))
        return false;
    advance(parser);
    return true;
}

/* The token's text, less `before` letters at its start and `after` at its end. */
static const char *token_text(Parser *parser, int before, int after)
{
    const int length = parser->token.length - before - after;
    return bt_arena_adopt(&parser->loader->scratch,
                          bt_format("%.*s", length, parser->token.start + before));
}

static BtExpr push_term(BtLoader *loader, BtTerm term)
{
    *BT_PUSH(loader->tree->terms) = term;
    return loader->tree->terms.count - 1;
}

static BtExpr add_term(Parser *parser, BtTerm term)
{
    const BtTree *tree = parser->loader->tree;
    const int left_height = tree->terms.items[term.left].height;
    const int right_height = tree->terms.items[term.right].height;
    term.height = 1 + (left_height > right_height ? left_height : right_height);
    if (term.height > MAX_HEIGHT)
        return fail_at(parser, term.where, "an expression may chain at most %d operators",
                       MAX_HEIGHT);
    if (tree->terms.count > MAX_TERMS) {
        parser->loader->gave_up = true;
        return fail_at(parser, term.where, "a tree's expressions may have at most %d terms in all",
                       MAX_TERMS);
    }
    return parser->failed ? 0 : push_term(parser->loader, term);
}

static BtExpr take_constant(Parser *parser, BtValue value)
{
    const BtTerm term = {.op = BT_OP_CONSTANT, .constant = value, .where = here(parser)};
    advance(parser);
    return add_term(parser, term);
}

static bool descend(Parser *parser)
{
    if (++parser->level > MAX_LEVELS)
        fail_at(parser, here(parser), "an expression may be at most %d levels deep", MAX_LEVELS);
    return !parser->failed;
}

static BtExpr parse_deeper(Parser *parser, BtBinding binds)
{
    const BtExpr inner = descend(parser) ? parse_binding(parser, binds) : 0;
    parser->level--;
    return inner;
}

static void expect_closing_bracket(Parser *parser)
{
    if (!accept(parser, ")"))
        fail_at(parser, here(parser), "a closing bracket is missing here");
}

static BtExpr parse_number(Parser *parser)
{
    const char *typed = token_text(parser, 0, 0);
    double number = 0;
    if (!bt_text_to_number(typed, &number))
        return fail_at(parser, here(parser), "\"%s\" is not a number", typed);
    return take_constant(parser, bt_number(number));
}

static BtExpr parse_parameter(Parser *parser)
{
    BtScoped bound = {0};
    const char *name = token_text(parser, 1, 0);
    BtExpr value = 0;
    if (bt_find_parameter(parser->loader, parser->source.scope, name, here(parser), &bound) &&
        descend(parser))
        value = parse_at_level(parser->loader, bound, parser->level);
    parser->level--;
    parser->failed = parser->failed || !value;
    advance(parser);
    return value;
}

static BtExpr fail_for_function(Parser *parser, const char *name, BtPosition where)
{
    const BtRegistry *registry = parser->loader->registry;
    BtSuggestion suggestion = bt_suggestion_for(name);
    for (BtOp op = BT_OP_AGE; op <= BT_OP_MAX; op++)
        bt_suggestion_offer(&suggestion, bt_operators[op].spelling);
    for (int i = 0; i < registry->functions.count; i++)
        bt_suggestion_offer(&suggestion, registry->functions.items[i]->name);
    bt_report_unknown(parser->loader->diagnostics, where, "function", &suggestion);
    parser->failed = true;
    return 0;
}

static BtExpr finish_call(Parser *parser, BtTerm call, int count, const char *name)
{
    int least = call.op == BT_OP_MIN || call.op == BT_OP_MAX ? 2 : 1;
    int most = least == 2 ? MAX_HEIGHT : 1;
    if (call.function) {
        least = call.function->min_arguments;
        most = call.function->max_arguments;
    }
    if (count < least || count > most) {
        const int bound = count < least ? least : most;
        const char *side = count < least ? "at least " : "at most ";
        return fail_at(parser, call.where, "%s takes %s%d argument%s, not %d", name,
                       least == most ? "" : side, bound, bound == 1 ? "" : "s", count);
    }
    const BtTerm *first = &parser->loader->tree->terms.items[call.left];
    const bool is_unfilled = first->op == BT_OP_CONSTANT && first->constant.kind == BT_UNSET;
    if (call.op == BT_OP_AGE && first->op != BT_OP_KEY && !is_unfilled)
        return fail_at(parser, call.where, "age takes the name of a key, as in age(noise)");
    return add_term(parser, call);
}

static BtExpr parse_call(Parser *parser, const char *name, BtPosition where)
{
    BtTerm call = {.op = bt_function_op(name), .where = where};
    if (call.op == BT_OP_CALL) {
        call.function = bt_registry_find_function(parser->loader->registry, name);
        if (!call.function)
            return fail_for_function(parser, name, where);
    }
    int count = 0;
    if (!bt_token_is(parser->token, ")")) {
        do {
            if (call.right) // min(a, b, c) is min(min(a, b), c)
                call.left = add_term(parser, call);
            const BtExpr argument = parse_deeper(parser, BT_BINDS_OR);
            *(count++ == 0 ? &call.left : &call.right) = argument;
        } while (accept(parser, ","));
    }
    expect_closing_bracket(parser);
    return finish_call(parser, call, count, name);
}

static BtExpr parse_word(Parser *parser)
{
    if (bt_token_is(parser->token, "true") || bt_token_is(parser->token, "false"))
        return take_constant(parser, bt_boolean(bt_token_is(parser->token, "true")));
    const BtPosition where = here(parser);
    const char *name = token_text(parser, 0, 0);
    advance(parser);
    if (accept(parser, "("))
        return parse_call(parser, name, where);
    if (parser->failed)
        return 0;
    const BtKey key = bt_use_key(parser->loader, name, where);
    parser->failed = key == BT_NO_KEY;
    return add_term(parser, (BtTerm){.op = BT_OP_KEY, .key = key, .where = where});
}

static BtExpr parse_atom(Parser *parser)
{
    const BtToken token = parser->token;
    if (parser->failed)
        return 0;
    if (token.kind == BT_TOKEN_NUMBER)
        return parse_number(parser);
    if (token.kind == BT_TOKEN_PARAMETER)
        return parse_parameter(parser);
    if (token.kind == BT_TOKEN_TEXT) {
        const char *text = token_text(parser, 1, 1);
        return take_constant(parser, bt_registry_text(parser->loader->registry, text));
    }
    if (token.kind == BT_TOKEN_WORD && !bt_token_is(token, "and") && !bt_token_is(token, "or") &&
        !bt_token_is(token, "not"))
        return parse_word(parser);
    if (accept(parser, "(")) {
        const BtExpr inner = parse_deeper(parser, BT_BINDS_OR);
        expect_closing_bracket(parser);
        return inner;
    }
    if (token.kind == BT_TOKEN_END)
        return fail_at(parser, here(parser), "the expression ends where a value should be");
    return fail_at(parser, here(parser), "a value should be here, not \"%.*s\"", token.length,
                   token.start);
}

/* The operator of this binding that the token spells, or BT_OP_COUNT. */
static BtOp operator_here(const Parser *parser, BtBinding binds)
{
    for (BtOp op = BT_OP_NEGATE; op < BT_OP_COUNT; op++) {
        const BtOperator *candidate = &bt_operators[op];
        if (candidate->binds == binds && (bt_token_is(parser->token, candidate->spelling) ||
                                          bt_token_is(parser->token, candidate->alias)))
            return op;
    }
    return BT_OP_COUNT;
}

static BtExpr parse_prefix(Parser *parser, BtBinding binds)
{
    BtTerm term = {.op = operator_here(parser, binds)};
    if (term.op == BT_OP_COUNT)
        return parse_binding(parser, binds + 1);
    term.where = here(parser);
    advance(parser);
    term.left = parse_deeper(parser, binds);
    return add_term(parser, term);
}

static BtExpr parse_binding(Parser *parser, BtBinding binds)
{
    if (binds == BT_BINDS_ATOM)
        return parse_atom(parser);
    if (binds == BT_BINDS_NOT || binds == BT_BINDS_SIGN)
        return parse_prefix(parser, binds);
    BtExpr left = parse_binding(parser, binds + 1);
    for (int count = 0; !parser->failed && operator_here(parser, binds) != BT_OP_COUNT; count++) {
        BtTerm term = {.op = operator_here(parser, binds), .left = left, .where = here(parser)};
        if (binds == BT_BINDS_COMPARISON && count > 0)
            return fail_at(parser, term.where, "comparisons do not chain; write a < b and b < c");
        advance(parser);
        term.right = parse_binding(parser, binds + 1);
        left = add_term(parser, term);
    }
    return left;
}

static BtExpr parse_text(Parser *parser)
{
    advance(parser);
    const BtExpr expression = parse_binding(parser, BT_BINDS_OR);
    const BtToken rest = parser->token;
    if (bt_token_is(rest, ","))
        fail_at(parser, here(parser),
                "a comma cannot be here; a fraction takes a point, as in 0.5");
    else if (bt_token_is(rest, ")"))
        fail_at(parser, here(parser), "this bracket closes nothing");
    else if (rest.kind != BT_TOKEN_END)
        fail_at(parser, here(parser), "an operator, such as \"and\", is missing before \"%.*s\"",
                rest.length, rest.start);
    return parser->failed ? 0 : expression;
}

static BtExpr parse_at_level(BtLoader *loader, BtScoped source, int level)
{
    BtTerm constant = {.op = BT_OP_CONSTANT, .height = 1};
    if (!source.json) // a parameter that was not given, in a subtree that is only being checked
        return push_term(loader, constant);
    if (!bt_loader_charge(loader, source.json))
        return 0;
    if (source.json->type != BT_JSON_STRING) {
        constant.where = source.json->at;
        const bool is_read = bt_json_to_value(loader->registry, source.json, &constant.constant,
                                              loader->diagnostics);
        return is_read ? push_term(loader, constant) : 0;
    }
    Parser parser = {
        .loader = loader,
        .source = source,
        .token = {.start = source.json->text},
        .walk = bt_string_walk(source.json),
        .level = level,
    };
    return parse_text(&parser);
}

BtExpr bt_parse_expression(BtLoader *loader, BtScoped source)
{
    const int terms_before = loader->tree->terms.count;
    const BtExpr expression = parse_at_level(loader, source, 0);
    if (!expression)
        loader->tree->terms.count = terms_before;
    return expression;
}
