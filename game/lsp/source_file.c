#include "game/lsp/source_file.h"

#include "ai/base/text.h"

#include <stdlib.h>
#include <string.h>

static void find_lines(SourceFile *file)
{
    const char *at = file->text;
    *BT_PUSH(file->lines) = at;
    while (*(at += strcspn(at, "\r\n"))) {
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
        *BT_PUSH(file->lines) = at;
    }
}

SourceFile *source_file_create(const char *path, char *text)
{
    SourceFile *file = bt_allocate(1, sizeof *file);
    file->path = bt_arena_text(&file->arena, path);
    file->text = bt_arena_adopt(&file->arena, text);
    file->root = loose_json_parse(file->path, text, &file->arena);
    find_lines(file);
    return file;
}

void source_file_destroy(SourceFile *file)
{
    mounts_release(&file->mounts);
    free(file->slots.items);
    free(file->occurrences.items);
    free(file->lines.items);
    bt_arena_release(&file->arena);
    free(file);
}

const Slot *slot_at(const SourceFile *file, const char *cursor)
{
    for (int i = file->slots.count - 1; i >= 0; i--) {
        const BtJson *json = file->slots.items[i].json;
        // A field name with no colon yet has no value, so a cursor on the name is not in a value.
        const bool is_name =
            json->name &&
            span_contains((Span){json->name_source, word_span(json->name_source).end}, cursor);
        if (!is_name && is_inside_value(json, cursor))
            return &file->slots.items[i];
    }
    return NULL;
}

const Occurrence *occurrence_at(const SourceFile *file, const char *cursor)
{
    const Occurrence *found = NULL;
    EACH_OCCURRENCE(occurrence, file)
    {
        if (span_contains(occurrence->span, cursor))
            found = occurrence;
    }
    return found;
}

const BtJson *field_named_at(const Slot *slot, const char *cursor)
{
    BT_EACH_JSON (field, slot->json) {
        if (field->name && span_contains(word_span(field->name_source), cursor))
            return field;
    }
    return NULL;
}

static int columns_of(const char *letter, ColumnUnit unit)
{
    const int bytes = bt_glyph_length(letter);
    if (unit == COLUMNS_UTF8)
        return bytes;
    return unit == COLUMNS_UTF16 && bytes == 4 ? 2 : 1;
}

TextPosition position_of(const SourceFile *file, const char *at, ColumnUnit unit)
{
    TextPosition position = {0};
    for (int beyond = file->lines.count; beyond - position.line > 1;) {
        const int middle = (position.line + beyond) / 2;
        if (file->lines.items[middle] <= at)
            position.line = middle;
        else
            beyond = middle;
    }
    for (const char *letter = file->lines.items[position.line]; letter < at;
         letter += bt_glyph_length(letter))
        position.column += columns_of(letter, unit);
    return position;
}

const char *text_at(const SourceFile *file, TextPosition position, ColumnUnit unit)
{
    if (position.line >= file->lines.count)
        return file->text + strlen(file->text);
    const char *at = file->lines.items[position.line];
    // The JSON parser's columns do not count a byte order mark, so skip it.
    if (unit == COLUMNS_CHARACTERS && strncmp(at, "\ufeff", strlen("\ufeff")) == 0)
        at += strlen("\ufeff");
    for (int column = 0; column < position.column && !strchr("\r\n", *at);
         at += bt_glyph_length(at))
        column += columns_of(at, unit);
    return at;
}
