#include "game/ui/term/pen.h"

#include "game/ui/term/paint.h"

#include <string.h>
#include <wchar.h>

typedef struct {
    wchar_t letter;
    int width; // in cells
    int bytes;
} Letter;

/* A character that cannot be shown, such as a control code or one outside the locale, becomes a
 * question mark. */
static Letter next_letter(const char *text)
{
    Letter letter = {.bytes = bt_glyph_length(text)};
    const size_t used = mbrtowc(&letter.letter, text, (size_t)letter.bytes, &(mbstate_t){0});
    letter.width = used == (size_t)letter.bytes ? wcwidth(letter.letter) : -1;
    // Replace formatting marks: terminals disagree on their width, and some reorder the line.
    const bool is_invisible = letter.width == 0 && letter.letter >= 0x2000 &&
                              (letter.letter < 0x3000 || letter.letter >= 0xfe00);
    return letter.width < 0 || is_invisible ? (Letter){L'?', 1, letter.bytes} : letter;
}

int text_width(const char *text)
{
    int width = 0;
    for (; *text; text += bt_glyph_length(text))
        width += next_letter(text).width;
    return width;
}

Pen pen_at(Box box, int row)
{
    const bool is_inside = row >= 0 && row < box.height;
    return (Pen){box.x, box.y + row, is_inside ? box.x + box.width : box.x};
}

static void write_text(Pen *pen, Style style, const char *text, const char *end)
{
    paint_use(style);
    move(pen->y, pen->x);
    for (const char *at = text; at < end; at += bt_glyph_length(at)) {
        const Letter letter = next_letter(at);
        if (pen->x + letter.width > pen->end || pen->x == pen->end) {
            pen->end = pen->x; // stop here, so that no later letter fills the gap
            return;
        }
        if (letter.width > 0 || at > text)
            addnwstr(&letter.letter, 1);
        pen->x += letter.width;
    }
}

void pen_write(Pen *pen, Style style, const char *format, ...)
{
    BtText text = {0};
    va_list arguments;
    va_start(arguments, format);
    bt_text_format_list(&text, format, arguments);
    va_end(arguments);
    write_text(pen, style, bt_text_view(&text), bt_text_view(&text) + text.length);
    bt_text_release(&text);
}

void pen_write_right(Pen *pen, Style style, const char *format, ...)
{
    BtText text = {0};
    va_list arguments;
    va_start(arguments, format);
    bt_text_format_list(&text, format, arguments);
    va_end(arguments);
    const int start = pen->end - text_width(bt_text_view(&text));
    if (start >= pen->x) {
        pen_write(&(Pen){start, pen->y, pen->end}, style, "%s", bt_text_view(&text));
        pen->end = start > pen->x ? start - 1 : start;
    }
    bt_text_release(&text);
}

void pen_pad(Pen *pen, Style style, int x)
{
    if (x > pen->x)
        pen_write(pen, style, "%*s", x - pen->x, "");
}

void pen_write_keys(Pen *pen, Paper paper, const char *keys)
{
    while (*keys) {
        const char *gap = strstr(keys, "   ");
        const int length = gap ? (int)(gap - keys) : (int)strlen(keys);
        const int first_word = (int)strcspn(keys, " ");
        if (pen->x + length > pen->end)
            return;
        write_text(pen, (Style){INK_YELLOW, paper, .is_bold = true}, keys, keys + first_word);
        pen_write(pen, (Style){INK_GRAY, .paper = paper}, "%.*s  ", length - first_word,
                  keys + first_word);
        keys += gap ? length + 3 : length;
    }
}

int draw_glyph_within(int x, int y, int room, Style style, const char *glyph)
{
    const Letter letter = next_letter(glyph);
    const bool fits = letter.width >= 1 && letter.width <= room;
    paint_use(style);
    mvaddnwstr(y, x, fits ? &letter.letter : L"?", 1);
    return fits ? letter.width : 1;
}

void draw_glyph(int x, int y, Style style, const char *glyph)
{
    draw_glyph_within(x, y, 1, style, glyph);
}

/* Where the first row ends when `text` is wrapped to `width`. */
static const char *row_end(const char *text, int width)
{
    const char *last_space = NULL;
    const char *at = text;
    for (int used = 0; *at && *at != '\n'; at += bt_glyph_length(at)) {
        if (*at == ' ')
            last_space = at;
        used += next_letter(at).width;
        if (used > width && at > text)
            return last_space && last_space > text ? last_space : at;
    }
    return at;
}

int draw_wrapped(Box box, int first_row, Style style, const char *text)
{
    int rows = 0;
    for (; *text; rows++) {
        const char *end = row_end(text, box.width);
        Pen pen = pen_at(box, first_row + rows);
        write_text(&pen, style, text, end);
        text = end + (*end == ' ' || *end == '\n');
    }
    return rows;
}

int wrapped_height(const char *text, int width)
{
    return draw_wrapped((Box){.width = width}, 0, INKED(INK_PLAIN), text);
}
