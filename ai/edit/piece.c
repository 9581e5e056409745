#include "ai/edit/piece.h"

#include <string.h>

static const char *skip_spaces(const char *at, bool stays_on_line)
{
    for (;;) {
        at += strspn(at, stays_on_line ? " \t" : " \t\r\n");
        if (strncmp(at, "\u00a0", 2) != 0)
            return at;
        at += 2;
    }
}

/* Returns `at` itself if no comment starts there. */
static const char *skip_comment(const char *at)
{
    if (strncmp(at, "//", 2) == 0)
        return at + strcspn(at, "\r\n");
    return strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") + 2 : at;
}

/* Skips comments up to the next token or, with `stays_on_line`, the end of the line. */
static const char *skip_comments(const char *at, bool stays_on_line)
{
    for (const char *next = NULL; *(next = skip_spaces(at, stays_on_line)) == '/';)
        at = skip_comment(next);
    return at;
}

bool bt_ends_line(const char *at)
{
    return strchr("\r\n", *skip_spaces(at, true)) != NULL;
}

bool bt_breaks_line(const char *start, const char *end)
{
    return strcspn(start, "\r\n") < (size_t)(end - start);
}

/* Skips the comments after `at` on the same line. Skips nothing if another item follows on that
 * line, because the comments then belong to that item. */
static const char *skip_comments_beside(const char *at)
{
    const char *end = skip_comments(at, true);
    return bt_ends_line(end) || strchr("]}", *skip_spaces(end, true)) ? end : at;
}

const BtJson *bt_item_before(const BtJson *container, const BtJson *item)
{
    const BtJson *before = NULL;
    for (const BtJson *next = container->first; next != item; next = next->next)
        before = next;
    return before;
}

const BtJson *bt_last_item(const BtJson *container)
{
    return bt_item_before(container, NULL);
}

/* The item without the blank lines and comments before it. */
static BtPiece from_body_on(const BtJson *item)
{
    BtPiece piece = {.body = item->name ? item->name_source : item->source,
                     .body_end = item->source + item->source_length};
    const char *next = skip_spaces(skip_comments(piece.body_end, false), false);
    piece.comma = *next == ',' ? next : NULL;
    piece.end = skip_comments_beside(piece.comma ? piece.comma + 1 : piece.body_end);
    return piece;
}

BtPiece bt_piece_of(const BtJson *container, const BtJson *item)
{
    const BtJson *before = bt_item_before(container, item);
    BtPiece piece = from_body_on(item);
    piece.gap = before ? from_body_on(before).end : skip_comments_beside(container->source + 1);
    piece.start = skip_spaces(piece.gap, false);
    return piece;
}
