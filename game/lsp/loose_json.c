#include "game/lsp/loose_json.h"

#include "ai/base/text.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_NESTING = 500,
};

typedef struct {
    const char *path;
    const char *at;
    BtArena *arena;
    int open_objects, open_arrays;
} Parser;

static BtJson *parse_value(Parser *parser);

static bool starts_with(const char *text, const char *start)
{
    return *text == *start && strncmp(text, start, strlen(start)) == 0;
}

static const char *skip_blanks(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (starts_with(at, "\ufeff") || starts_with(at, "\u00a0")) {
            at += bt_letter_length(at);
        } else if (starts_with(at, "//")) {
            at += strcspn(at, "\r\n");
        } else if (starts_with(at, "/*")) {
            const char *closing = strstr(at + 2, "*/");
            at = closing ? closing + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

/* A string with no closing quote ends with its line. */
Span word_span(const char *source)
{
    if (*source != '"')
        return (Span){source, source + strcspn(source, " \t\r\n,:{}[]\"")};
    const char *end = source + 1;
    while (!strchr("\"\r\n", *end))
        end += *end == '\\' && !strchr("\r\n", end[1]) ? 2 : 1;
    return (Span){source + 1, end};
}

static const char *end_of_word(const char *source)
{
    const Span word = word_span(source);
    return word.end + (*source == '"' && *word.end == '"');
}

/* Returns "" for a string with a bad escape. */
static const char *take_word(Parser *parser)
{
    const Span word = word_span(parser->at);
    const int length = (int)(word.end - word.start);
    char *text =
        memcpy(bt_arena_allocate(parser->arena, length + 1, 1), word.start, (size_t)length);
    parser->at = end_of_word(parser->at);
    if (!strchr(text, '\\'))
        return text;

    char *quoted = bt_format("\"%s\"", text);
    cJSON *decoded = bt_json_parse_plain(quoted, NULL);
    text = bt_arena_text(parser->arena, decoded ? decoded->valuestring : "");
    cJSON_Delete(decoded);
    free(quoted);
    return text;
}

static BtJson *new_value(const Parser *parser)
{
    BtJson *json = bt_arena_allocate(parser->arena, 1, sizeof *json);
    *json = (BtJson){BT_JSON_NULL, .source = parser->at, .at = {parser->path}};
    return json;
}

/* Whether the text starts with the next field's name, or with anything else that is no value. */
static bool lacks_value(const char *at)
{
    return strchr(",:]}", *at) || *skip_blanks(end_of_word(at)) == ':';
}

static BtJson *parse_field(Parser *parser)
{
    const char *name_source = parser->at;
    const char *name = take_word(parser);
    const char *colon = skip_blanks(parser->at);
    const bool has_colon = *colon == ':';
    parser->at = has_colon ? colon + 1 : parser->at;

    const char *next = skip_blanks(parser->at);
    BtJson *json = NULL;
    if (*next == '{' || *next == '[' || (has_colon && !lacks_value(next))) {
        parser->at = next;
        json = parse_value(parser);
    } else {
        json = new_value(parser);
        json->source_length = has_colon ? (int)strspn(parser->at, " \t") : 0;
    }
    json->name = name;
    json->name_source = name_source;
    return json;
}

/* Whether the current object or array ends here. A closing bracket of the wrong kind also ends it,
 * if that bracket could close an outer container. */
static bool is_at_end(const Parser *parser)
{
    const char letter = *parser->at;
    return !letter || (letter == '}' && parser->open_objects > 0) ||
           (letter == ']' && parser->open_arrays > 0);
}

static void parse_container(Parser *parser, BtJson *container)
{
    const bool is_object = *parser->at++ == '{';
    int *open = is_object ? &parser->open_objects : &parser->open_arrays;
    container->type = is_object ? BT_JSON_OBJECT : BT_JSON_ARRAY;
    ++*open;
    if (parser->open_objects + parser->open_arrays > MAX_NESTING)
        parser->at += strlen(parser->at);

    const BtJson **link = &container->first;
    for (parser->at = skip_blanks(parser->at); !is_at_end(parser);
         parser->at = skip_blanks(parser->at)) {
        if (strchr(",:]}", *parser->at)) {
            parser->at++;
            continue;
        }
        BtJson *item = is_object ? parse_field(parser) : parse_value(parser);
        *link = item;
        link = &item->next;
        container->count++;
    }
    container->truth = *parser->at == (is_object ? '}' : ']'); // whether it is closed
    parser->at += container->truth;
    --*open;
}

static BtJson *parse_value(Parser *parser)
{
    BtJson *json = new_value(parser);
    if (*parser->at == '{' || *parser->at == '[') {
        parse_container(parser, json);
    } else if (*parser->at == '"') {
        json->type = BT_JSON_STRING;
        json->text = take_word(parser);
    } else if (strcmp(take_word(parser), "null") != 0) {
        json->type = BT_JSON_NUMBER;
    }
    json->source_length = (int)(parser->at - json->source);
    return json;
}

const BtJson *loose_json_parse(const char *path, const char *text, BtArena *arena)
{
    return parse_value(&(Parser){path, skip_blanks(text), arena});
}

Span whole_span(const BtJson *json)
{
    return (Span){json->source, json->source + json->source_length};
}

Span span_in_string(const BtJson *string, const char *start, int length)
{
    const int offset = (int)(start - string->text);
    BtStringWalk walk = bt_string_walk(string);
    bt_string_walk_to(&walk, offset);
    const char *source = walk.source;
    bt_string_walk_to(&walk, offset + length);
    return (Span){source, walk.source};
}

bool is_inside_value(const BtJson *json, const char *cursor)
{
    Span span = json->text ? word_span(json->source) : whole_span(json);
    if (json->type == BT_JSON_OBJECT || json->type == BT_JSON_ARRAY)
        span = (Span){span.start + 1, span.end - json->truth};
    return span_contains(span, cursor);
}
