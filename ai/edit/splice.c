#include "ai/edit/splice.h"

#include "ai/base/json_writer.h"
#include "ai/edit/piece.h"

#include <bestiary/tools.h>

#include <string.h>

static void add_span(BtText *out, const char *start, const char *end)
{
    bt_text_add_part(out, start, (int)(end - start));
}

static const char *line_end_in(const char *text)
{
    const char *first = text + strcspn(text, "\r\n");
    return *first != '\r' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
}

/* A line break plus the indentation of the line that contains `at`. Caller frees. */
static char *line_break_at(const BtDocument *file, const char *at)
{
    while (at > file->text && !strchr("\r\n", at[-1]))
        at--;
    return bt_format("%s%.*s", line_end_in(file->text), (int)strspn(at, " \t"), at);
}

static void add_indented(BtText *out, const char *text, const char *line_break)
{
    for (; *text; text++) {
        if (*text != '\n')
            bt_text_add_byte(out, *text);
        else if (text[1] == '\n') // an empty line stays empty
            bt_text_add_part(out, line_break, (int)strspn(line_break, "\r\n"));
        else
            bt_text_add(out, line_break);
    }
}

/* The reverse of add_indented: removes the indentation, and turns line ends into line feeds. */
static char *unindented(const char *text, const char *line_break)
{
    const char *indent = line_break + strspn(line_break, "\r\n");
    BtText out = {0};
    while (*text) {
        const size_t length = strcspn(text, "\r\n");
        bt_text_add_part(&out, text, (int)length);
        text += length;
        if (!*text)
            break;
        bt_text_add(&out, "\n");
        text += strlen(line_end_in(text));
        for (const char *space = indent; *space && *space == *text; space++)
            text++;
    }
    return bt_text_take(&out);
}

/* Appends a JSON item's text, with its comments. `has_comma` says whether a comma should follow its
 * value. */
static void add_piece(BtText *out, BtPiece piece, bool has_comma)
{
    add_span(out, piece.start, piece.body_end);
    if (piece.comma && has_comma) {
        add_span(out, piece.body_end, piece.end);
        return;
    }
    bt_text_add(out, has_comma ? "," : "");
    add_span(out, piece.body_end, piece.comma ? piece.comma : piece.end);
    if (piece.comma)
        add_span(out, piece.comma + 1, piece.end);
}

/* Adds a line break if `piece` ends in a comment that would otherwise swallow the next text. */
static void end_comment(BtText *out, BtPiece piece, const char *next, const char *line_break)
{
    const char *comment = strstr(piece.body_end, "//");
    if (comment && comment < piece.end && !bt_ends_line(next))
        bt_text_add(out, line_break);
}

static void add_new_item(BtText *out, const char *name, const char *json, bool has_comma,
                         const char *next, const char *line_break)
{
    BtDocument *parsed = bt_document_parse_quietly(json);
    const char *body = parsed ? parsed->root->source : json;
    const BtPiece piece = {
        .start = parsed ? parsed->text : json,
        .body_end = parsed ? body + parsed->root->source_length : strchr(json, '\0'),
        .end = strchr(body, '\0'),
    };
    BtText item = {0};
    if (name) {
        bt_text_add_owned(&item, bt_json_quote(name));
        bt_text_add(&item, ": ");
    }
    add_piece(&item, piece, has_comma);
    add_indented(out, item.chars, line_break);
    end_comment(out, piece, next, line_break);
    bt_text_release(&item);
    bt_document_destroy(parsed);
}

static char *insert_only_item(const BtDocument *file, const BtJson *container, const char *name,
                              const char *json)
{
    const char *rest = container->source + 1;
    char *line_break = line_break_at(file, rest);
    BtText out = {0};
    add_span(&out, file->text, rest);
    bt_text_add(&out, " ");
    add_new_item(&out, name, json, false, rest, line_break);
    bt_text_format(&out, "%s%s", strchr("]}", *rest) ? " " : "", rest);
    bt_free(line_break);
    return bt_text_take(&out);
}

char *bt_splice_insert(const BtDocument *file, const BtJson *container, const BtJson *after,
                       const char *name, const char *json)
{
    if (!container->first)
        return insert_only_item(file, container, name, json);

    const BtPiece beside = bt_piece_of(container, after ? after : container->first);
    char *line_break = line_break_at(file, beside.body);
    const bool has_comments = beside.end > (beside.comma ? beside.comma + 1 : beside.body_end);
    const bool takes_line = bt_breaks_line(beside.gap, beside.body) || has_comments ||
                            *json == '/' || strchr(json, '\n');
    // If the neighbouring item shares its line with the opening bracket, indent one level deeper.
    const bool is_deeper = !bt_breaks_line(container->source, beside.body);
    char *own_break = bt_format("%s%s", line_break, is_deeper && *json == '/' ? "  " : "");
    const char *separator = takes_line && !(name && is_deeper && !has_comments) ? own_break : " ";

    BtText out = {0};
    add_span(&out, file->text, beside.start);
    if (after) {
        add_piece(&out, beside, true);
        bt_text_add(&out, separator);
        add_new_item(&out, name, json, beside.comma != NULL, beside.end, own_break);
        bt_text_add(&out, beside.end);
    } else {
        add_new_item(&out, name, json, true, *separator == ' ' ? beside.start : "", own_break);
        bt_text_format(&out, "%s%s", separator, beside.start);
    }
    bt_free(own_break);
    bt_free(line_break);
    return bt_text_take(&out);
}

char *bt_splice_remove(const BtDocument *file, const BtJson *container, const BtJson *item)
{
    const BtPiece piece = bt_piece_of(container, item);
    const BtJson *before = bt_item_before(container, item);
    const bool has_own_line = bt_breaks_line(piece.gap, piece.start);
    const char *comma_before = before ? bt_piece_of(container, before).comma : NULL;
    const bool follows_comma = comma_before && comma_before + 1 == piece.gap;
    const char *from = piece.gap;
    const char *to = piece.end;
    if (item->next && (!before || (has_own_line && !bt_ends_line(piece.end)))) {
        from = piece.start;
        to = bt_piece_of(container, item->next).start;
    } else if (has_own_line && !bt_ends_line(piece.end) && !follows_comma) {
        from = piece.start; // keep the line break, as the line above may end in a comment
    }

    BtText out = {0};
    const char *spare_comma = piece.comma ? NULL : comma_before;
    add_span(&out, file->text, spare_comma ? spare_comma : from);
    if (spare_comma)
        add_span(&out, spare_comma + 1, from);
    bt_text_add(&out, to);
    return bt_text_take(&out);
}

char *bt_splice_replace(const BtDocument *file, const BtJson *value, const char *json)
{
    char *line_break = line_break_at(file, value->source);
    BtText out = {0};
    add_span(&out, file->text, value->source);
    add_new_item(&out, NULL, json, false, value->source + value->source_length, line_break);
    bt_text_add(&out, value->source + value->source_length);
    bt_free(line_break);
    return bt_text_take(&out);
}

char *bt_splice_swap(const BtDocument *file, const BtJson *list, const BtJson *item)
{
    const BtPiece first = bt_piece_of(list, item);
    const BtPiece second = bt_piece_of(list, item->next);
    char *line_break = line_break_at(file, second.body);
    BtText out = {0};
    add_span(&out, file->text, first.start);
    add_piece(&out, second, true);
    end_comment(&out, second, second.gap, line_break);
    add_span(&out, second.gap, second.start);
    add_piece(&out, first, second.comma != NULL);
    end_comment(&out, first, second.end, line_break);
    bt_text_add(&out, second.end);
    bt_free(line_break);
    return bt_text_take(&out);
}

char *bt_splice_copy(const BtDocument *file, const BtJson *list, const BtJson *item)
{
    BtText text = {0};
    if (list)
        add_piece(&text, bt_piece_of(list, item), false);
    else
        bt_text_add_part(&text, item->source, item->source_length);
    char *line_break = line_break_at(file, item->source);
    char *copy = unindented(text.chars, line_break);
    bt_free(line_break);
    bt_text_release(&text);
    return copy;
}

char *bt_splice_list_of(const BtDocument *file, const char *json)
{
    const bool has_tabs = strstr(file->text, "\n\t") != NULL;
    BtText out = {0};
    char *lines = bt_format("[\n%s", json);
    add_indented(&out, lines, has_tabs ? "\n\t" : "\n  ");
    bt_text_add(&out, "\n]");
    bt_free(lines);
    return bt_text_take(&out);
}
