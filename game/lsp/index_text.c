/* Finds the names in one string: in an expression, in a path of nodes, or as the whole text. */
#include "ai/base/text.h"
#include "ai/base/token.h"
#include "game/lsp/workspace.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    SourceFile *file;
    const Slot *slot;
} Text;

/* The pointer is valid until the next occurrence is added. */
static Occurrence *add_name(const Text *text, BtContent content, const char *start, int length)
{
    Occurrence *occurrence = BT_PUSH(text->file->occurrences);
    *occurrence = (Occurrence){
        content, bt_arena_adopt(&text->file->arena, bt_format("%.*s", length, start)),
        span_in_string(text->slot->json, start, length), .subjects = text->slot->meaning.subjects};
    return occurrence;
}

BtContent content_of_text_for(const char *function)
{
    static const struct {
        const char *function;
        BtContent content;
    } namers[] = {{"kind", CONTENT_CREATURE}, {"has", CONTENT_STATUS}, {"carries", CONTENT_ITEM}};
    for (int i = 0; i < BT_COUNT(namers); i++) {
        if (strcmp(namers[i].function, function) == 0)
            return namers[i].content;
    }
    return BT_CONTENT_PLAIN;
}

static BtToken token_after(BtToken token)
{
    // Skip an invalid character or an unclosed quote, since the user is still typing.
    return bt_token_next(token.start +
                         (token.length > 0 ? token.length : bt_glyph_length(token.start)));
}

/* Tracks, token by token, the function or key that a quoted text would belong to, such as `kind` in
 * `kind(it) == 'rat'`. */
typedef struct {
    BtToken latest;
    BtToken function; // the latest one that was called
    int depth;        // how many brackets are open since that function's name
} Companion;

static void note_token(Companion *companion, BtToken token)
{
    companion->depth += bt_token_is(token, "(") - bt_token_is(token, ")");
    if (token.kind != BT_TOKEN_WORD)
        return;
    if (bt_token_is(token_after(token), "("))
        *companion = (Companion){.function = token};
    companion->latest = companion->depth > 0 ? companion->function : token;
}

static char *companion_name(const Companion *companion)
{
    return bt_format("%.*s", companion->latest.length,
                     companion->latest.start ? companion->latest.start : "");
}

char *name_before(const BtJson *string, const char *cursor)
{
    Companion companion = {0};
    for (BtToken token = bt_token_next(string->text);
         token.kind != BT_TOKEN_END &&
         span_in_string(string, token.start, token.length).end < cursor &&
         token.kind != BT_TOKEN_WRONG;
         token = token_after(token))
        note_token(&companion, token);
    return companion_name(&companion);
}

static bool is_declared_here(const Text *text, const char *start, int length)
{
    char *name = bt_format("%.*s", length, start);
    const BtJson *top = text->file->root;
    const bool is_declared = bt_json_item(bt_json_field(top, "blackboard"), name) ||
                             bt_json_item(bt_json_field(top, "tables"), name);
    free(name);
    return is_declared;
}

/* Whether the word is a keyword, or a built-in value such as `it`, and so is not a key. */
static bool is_reserved(const Text *text, BtToken word)
{
    static const char *const keywords[] = {"and", "or", "not", "true", "false"};
    static const char *const given[] = {"it", "other", "amount", "event"};
    for (int i = 0; i < BT_COUNT(keywords); i++) {
        if (bt_token_is(word, keywords[i]))
            return true;
    }
    for (int i = 0; i < BT_COUNT(given); i++) {
        if (bt_token_is(word, given[i]))
            return !is_declared_here(text, word.start, word.length);
    }
    return bt_token_is(word, text->slot->meaning.bound);
}

/* The length of the first name in a word with dots, such as `pack.prey.mood`. */
static int first_name_length(const char *start, const char *end)
{
    const char *at = start + (strncmp(start, "pack.", strlen("pack.")) == 0 ? strlen("pack.") : 0);
    while (at < end && *at != '.')
        at++;
    return (int)(at - start);
}

/* Adds the keys that follow dots, from `dot` on. They are other creatures' keys. */
static void add_shown_keys(const Text *text, const char *dot, const char *end)
{
    while (dot < end) {
        const int length = first_name_length(dot + 1, end);
        if (length > 0)
            add_name(text, BT_CONTENT_KEY, dot + 1, length)->is_open = true;
        dot += 1 + length;
    }
}

static void add_word(const Text *text, BtToken word, bool is_open)
{
    const char *end = word.start + word.length;
    if (!is_declared_here(text, word.start, word.length))
        word.length = first_name_length(word.start, end);
    if (word.length > 0 && !is_reserved(text, word))
        add_name(text, BT_CONTENT_KEY, word.start, word.length)->is_open = is_open;
    add_shown_keys(text, word.start + word.length, end);
}

static void add_parameter(const Text *text, BtToken token, BtContent stands_for)
{
    const char *end = token.start + token.length;
    const int length = first_name_length(token.start + 1, end);
    add_name(text, BT_CONTENT_PARAMETER, token.start + 1, length)->stands_for = stands_for;
    add_shown_keys(text, token.start + 1 + length, end);
}

/* Adds the names in an expression. If `writes_other`, the expression names another creature's key
 * or table entry. */
static void add_expression(const Text *text, bool writes_other)
{
    const char *whole = text->slot->json->text;
    Companion companion = {0};
    for (BtToken token = bt_token_next(whole); token.kind != BT_TOKEN_END;
         token = token_after(token)) {
        note_token(&companion, token);
        if (token.kind == BT_TOKEN_PARAMETER) {
            add_parameter(text, token, BT_CONTENT_EXPRESSION);
        } else if (token.kind == BT_TOKEN_WORD && companion.function.start == token.start) {
            add_name(text, BT_CONTENT_FUNCTION, token.start, token.length);
        } else if (token.kind == BT_TOKEN_WORD) {
            add_word(text, token, writes_other && token.start == whole);
        } else if (token.kind == BT_TOKEN_TEXT) {
            char *function = companion_name(&companion);
            if (content_of_text_for(function) != BT_CONTENT_PLAIN)
                add_name(text, content_of_text_for(function), token.start + 1, token.length - 2);
            free(function);
        }
    }
}

static void add_node_path(const Text *text)
{
    for (const char *at = text->slot->json->text; *(at += strspn(at, "> "));) {
        int length = (int)strcspn(at, ">");
        while (at[length - 1] == ' ')
            length--;
        add_name(text, BT_CONTENT_NODE_NAME, at, length);
        at += length;
    }
}

void index_text(SourceFile *file, const Slot *slot)
{
    const Text text = {file, slot};
    const char *whole = slot->json->text;
    const int length = (int)strlen(whole);
    const BtContent content = slot->meaning.content;
    const bool has_keys = content == BT_CONTENT_EXPRESSION || content == BT_CONTENT_KEY ||
                          content == CONTENT_OTHERS_KEY;
    const bool writes_other =
        content == CONTENT_OTHERS_KEY && !bt_same_word(bt_json_text(slot->owner, "on"), "self");
    const BtToken first = bt_token_next(whole);

    if (first.kind == BT_TOKEN_PARAMETER && first.length == length && length > 1)
        add_parameter(&text, first, content);
    else if (has_keys && is_declared_here(&text, whole, length)) // such as "guard-post"
        add_name(&text, BT_CONTENT_KEY, whole, length)->is_open = writes_other;
    else if (has_keys)
        add_expression(&text, writes_other);
    else if (content == CONTENT_NODE_PATH)
        add_node_path(&text);
    else if (content == BT_CONTENT_NEW_NODE_NAME)
        add_name(&text, BT_CONTENT_NODE_NAME, whole, length)->is_definition = true;
    else if (content == CONTENT_OTHERS_OFFER)
        add_name(&text, CONTENT_OFFER, whole, length)->is_open = true;
    else if (content == BT_CONTENT_GROUP) // the group may be a table, which is a key
        add_name(&text, BT_CONTENT_KEY, whole, length);
    else if (content != BT_CONTENT_PLAIN)
        add_name(&text, content == CONTENT_WHO ? CONTENT_CREATURE : content, whole, length);
}
