#include "game/ui/term/pen.h"

#include <string.h>
#include <wchar.h>

typedef struct {
    wchar_t letter;
    wchar_t second; // the second character, if a symbol's ASCII replacement has two; or 0
    int width;      // in cells
    int bytes;
} Letter;

/* The Unicode symbols that the screens use, each with its ASCII replacement. */
static const struct {
    const char *sign;
    const char *ascii;
} signs[] = {
    {"✓", "+"},  {"✗", "x"},  {"▶", ">"},  {"◀", "<"},  {"▲", "^"},  {"▼", "v"},  {"·", "."},
    {"•", ":"},  {"⊙", "?"},  {"∘", "`"},  {"×", "x"},  {"≈", "~"},  {"…", "~"},  {"█", "#"},
    {"░", "."},  {"◆", "*"},  {"◇", "<>"}, {"○", "o"},  {"°", "`"},  {"─", "-"},  {"━", "="},
    {"│", "|"},  {"╷", "|"},  {"├", "|"},  {"└", "`"},  {"╭", "+"},  {"╮", "+"},  {"╰", "+"},
    {"╯", "+"},  {"→", "->"}, {"↻", "<-"}, {"⇉", "=>"}, {"⇶", "=>"}, {"□", "[]"}, {"◎", "()"},
    {"≥", ">="}, {"⚑", "|-"},
};

/* A character that cannot be shown, such as a control code or one outside the locale, becomes a
 * question mark. */
static Letter next_letter(const char *text)
{
    Letter letter = {.bytes = bt_glyph_length(text)};
    for (int i = 0; letter.bytes > 1 && !canvas_has_unicode() && i < BT_COUNT(signs); i++) {
        if (strncmp(text, signs[i].sign, (size_t)letter.bytes) == 0)
            return (Letter){signs[i].ascii[0], signs[i].ascii[1], (int)strlen(signs[i].ascii),
                            letter.bytes};
    }
    const size_t used = mbrtowc(&letter.letter, text, (size_t)letter.bytes, &(mbstate_t){0});
    letter.width = used == (size_t)letter.bytes ? wcwidth(letter.letter) : -1;
    // Replace formatting marks: terminals disagree on their width, and some reorder the line.
    const bool is_invisible = letter.width == 0 && letter.letter >= 0x2000 &&
                              (letter.letter < 0x3000 || letter.letter >= 0xfe00);
    return letter.width < 0 || is_invisible ? (Letter){L'?', 0, 1, letter.bytes} : letter;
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

    for (const char *at = text; at < end; at += bt_glyph_length(at)) {
        const Letter letter = next_letter(at);
        if (pen->x + letter.width > pen->end || pen->x == pen->end) {
            pen->end = pen->x; // stop, so that no narrower letter is drawn in the space left
            return;
        }
        if (letter.width > 0 || at > text)
            canvas_put(pen->x, pen->y, style, letter.letter);
        if (letter.second)
            canvas_put(pen->x + 1, pen->y, style, letter.second);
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

void pen_write_or_cut(Pen *pen, Style style, const char *text)
{
    Pen last_cell = {pen->end - 1, pen->y, pen->end};
    const bool is_cut = pen->x < pen->end && pen->x + text_width(text) > pen->end;
    pen_write(pen, style, "%s", text);
    if (is_cut)
        pen_write(&last_cell, style, "…");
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
    canvas_put(x, y, style, fits ? letter.letter : L'?');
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

int draw_with_quotes(Box box, int first_row, Style style, Style quoted, const char *text)
{
    int rows = 0;
    for (bool is_quoted = false; *text; rows++) {
        const char *end = row_end(text, box.width);
        Pen pen = pen_at(box, first_row + rows);
        for (const char *quote; (quote = memchr(text, '"', (size_t)(end - text)));
             text = quote + 1) {
            write_text(&pen, is_quoted ? quoted : style, text, quote);
            write_text(&pen, style, quote, quote + 1);
            is_quoted = !is_quoted;
        }
        write_text(&pen, is_quoted ? quoted : style, text, end);
        text = end + (*end == ' ' || *end == '\n');
    }
    return rows;
}

int draw_wrapped(Box box, int first_row, Style style, const char *text)
{
    return draw_with_quotes(box, first_row, style, style, text);
}

int wrapped_height(const char *text, int width)
{
    return draw_wrapped((Box){.width = width}, 0, INKED(INK_PLAIN), text);
}

/* --- Shapes */

void draw_fill(Box box, Style style)
{
    for (int i = 0; i < box.width * box.height; i++)
        canvas_put(box.x + i % box.width, box.y + i / box.width, style, L' ');
}

void draw_rule(Box box, int row, const char *title)
{
    for (Pen pen = pen_at(box, row); pen.x < pen.end;)
        pen_write(&pen, (Style){INK_FAINT, .shade = SHADE_SOFT}, "─");
    Pen pen = pen_at(box_inset(box, 1), row);
    if (title)
        pen_write(&pen, INKED(INK_GRAY), " %s ", title);
}

void draw_upright(Box box)
{
    for (int row = 0; row < box.height; row++)
        draw_glyph(box.x, box.y + row, (Style){INK_FAINT, .shade = SHADE_SOFT}, "│");
}

Box draw_frame(Box box, const char *title)
{
    const Style corner = {INK_FAINT, .shade = SHADE_SOFT};
    const int right = box.x + box.width - 1;
    const int bottom = box.y + box.height - 1;
    draw_fill(box, INKED(INK_PLAIN));
    draw_rule(box, 0, NULL);
    draw_rule(box, box.height - 1, NULL);
    draw_upright(box);
    draw_upright((Box){right, box.y, 1, box.height});
    draw_glyph(box.x, box.y, corner, "╭");
    draw_glyph(right, box.y, corner, "╮");
    draw_glyph(box.x, bottom, corner, "╰");
    draw_glyph(right, bottom, corner, "╯");
    Pen pen = pen_at(box_inset(box, 2), 0);
    pen_write(&pen, BOLD(INK_YELLOW), " %s ", title);
    box_take_top(&box, 1);
    box_take_bottom(&box, 1);
    return box_inset(box, 2);
}
