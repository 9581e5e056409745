/* Reads half-typed JSON without ever failing, so that an editor gets help in a broken file.
 *
 * It reports nothing: errors come from the real parser, through the checker. */
#ifndef GAME_LSP_LOOSE_JSON_H
#define GAME_LSP_LOOSE_JSON_H

#include "ai/base/json.h"
#include "ai/base/memory.h"

/* A part of a file's text. */
typedef struct {
    const char *start, *end;
} Span;

/* A cursor at either end of the span counts as being in it. */
static inline bool span_contains(Span span, const char *cursor)
{
    return span.start <= cursor && cursor <= span.end;
}

/* The values belong to the arena, and point into `path` and `text`. They have no lines, columns or
 * numbers. A missing value is a null that covers the gap after the colon. */
const BtJson *loose_json_parse(const char *path, const char *text, BtArena *arena);

/* The value, with its quotes or brackets. */
Span whole_span(const BtJson *json);
/* The inside of the string that starts at `source`; or the bare word there. */
Span word_span(const char *source);
/* Maps `length` bytes of a string's decoded text, from `start`, to their span in the file. */
Span span_in_string(const BtJson *string, const char *start, int length);
/* Whether the cursor is between a value's quotes or brackets, or touches an unquoted value. */
bool is_inside_value(const BtJson *json, const char *cursor);

#endif
