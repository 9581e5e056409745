#include "ai/base/token.h"

#include "ai/base/memory.h"
#include "ai/base/text.h"

#include <bestiary/tools.h>

#include <string.h>

/* Common typing mistakes in expressions, such as wrong operators. Longer operators come first. */
static const struct {
    const char *typed;
    const char *problem;
} slips[] = {
    {"===", "write == to compare"},
    {"!==", "write != for \"is not\""},
    {"=<", "write <= for \"at most\""},
    {"=>", "write >= for \"at least\""},
    {"<>", "write != for \"is not\""},
    {"\"", "a text inside an expression goes in single quotes: 'like this'"},
    {"\u2018", "this is a curly quote; write a text in straight ones: 'like this'"},
    {"\u2019", "this is a curly quote; write a text in straight ones: 'like this'"},
    {"\u201c", "this is a curly quote; write a text in straight ones: 'like this'"},
    {"\u201d", "this is a curly quote; write a text in straight ones: 'like this'"},
    {"\u2264", "write <= for \"at most\""},
    {"\u2265", "write >= for \"at least\""},
    {"\u2260", "write != for \"is not\""},
    {"\u2212", "this is a long dash; write a plain minus: -"},
    {"\u2013", "this is a long dash; write a plain minus: -"},
};

static const char *const signs[] = {
    "<=", ">=", "==", "!=", "&&", "||", "<", ">", "+", "-",
    "*",  "/",  "%",  "!",  "(",  ")",  ",", "[", "]",
};

static const char no_break_space[] = "\u00a0";

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *slip_at(const char *text)
{
    for (int i = 0; i < BT_COUNT(slips); i++) {
        if (starts_with(text, slips[i].typed))
            return slips[i].problem;
    }
    return NULL;
}

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/* Accepts non-ASCII letters too, so that keys may be named in any language. */
static bool is_word_letter(const char *at)
{
    if ((unsigned char)*at >= 0x80)
        return !slip_at(at) && !starts_with(at, no_break_space);
    return (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z') || *at == '_' || *at == '.' ||
           is_digit(*at);
}

static const char *end_of_word(const char *at)
{
    while (is_word_letter(at))
        at++;
    return at;
}

static const char *end_of_number(const char *start)
{
    const char *at = end_of_word(start);
    const bool has_signed_exponent = (at[-1] == 'e' || at[-1] == 'E') && (*at == '-' || *at == '+');
    return has_signed_exponent ? end_of_word(at + 1) : at;
}

static const char *skip_spaces(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (!starts_with(at, no_break_space))
            return at;
        at += strlen(no_break_space);
    }
}

static BtToken token(BtTokenKind kind, const char *start, const char *end)
{
    return (BtToken){.kind = kind, .start = start, .length = (int)(end - start)};
}

static BtToken wrong(const char *start, const char *problem)
{
    return (BtToken){.kind = BT_TOKEN_WRONG, .start = start, .problem = problem};
}

BtToken bt_token_next(const char *text)
{
    const char *at = skip_spaces(text);
    if (!*at)
        return token(BT_TOKEN_END, at, at);
    if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1])))
        return token(BT_TOKEN_NUMBER, at, end_of_number(at));
    if (is_word_letter(at))
        return token(BT_TOKEN_WORD, at, end_of_word(at));
    if (*at == '$')
        return token(BT_TOKEN_PARAMETER, at, end_of_word(at + 1));
    if (*at == '\'') {
        const char *closing = strchr(at + 1, '\'');
        return closing ? token(BT_TOKEN_TEXT, at, closing + 1)
                       : wrong(at, "this text has no closing quote");
    }
    if (slip_at(at))
        return wrong(at, slip_at(at));
    for (int i = 0; i < BT_COUNT(signs); i++) {
        if (starts_with(at, signs[i]))
            return token(BT_TOKEN_SIGN, at, at + strlen(signs[i]));
    }
    if (*at == '=')
        return wrong(at, "write == to compare; to write a key, use a \"set\" node");
    if (*at == '&' || *at == '|')
        return wrong(at, "write \"and\" or \"or\" (or && or ||)");
    return wrong(at, "this sign has no meaning in an expression");
}

bool bt_token_is(BtToken token, const char *spelling)
{
    if (!spelling || (token.kind != BT_TOKEN_SIGN && token.kind != BT_TOKEN_WORD))
        return false;
    int same = 0;
    while (same < token.length && bt_same_letter(token.start[same], spelling[same]))
        same++;
    return same == token.length && !spelling[same];
}

const char *bt_expression_next_number(const char *text, int *length)
{
    BtToken next = bt_token_next(text);
    while (next.length > 0 && next.kind != BT_TOKEN_NUMBER)
        next = bt_token_next(next.start + next.length);
    *length = next.length;
    return next.length > 0 ? next.start : NULL;
}
