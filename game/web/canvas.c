/* The canvas in a browser. It sends the cells that have changed to xterm.js. */
#include "game/ui/term/canvas.h"

#include "ai/base/memory.h"
#include "ai/base/text.h"
#include "game/web/page.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum {
    LETTERS_IN_CELL = 4, // a letter and its accents
};

typedef struct {
    wchar_t letters[LETTERS_IN_CELL + 1]; // empty in the right half of a wide letter
    ColourPair colours;
    bool is_bold, is_reversed, is_underlined;
} ScreenCell;

static struct {
    int columns, rows, resizes;
    ScreenCell *drawn; // the frame that is being drawn
    ScreenCell *shown; // what the terminal shows; a zeroed cell is sent again
    ScreenCell *last;  // the cell that was put last
    bool has_unicode;
} screen;

static void forget_shown(int first_row)
{
    for (int i = first_row * screen.columns; i < screen.rows * screen.columns; i++)
        screen.shown[i] = (ScreenCell){0};
}

void canvas_start(bool wants_ascii)
{
    screen.has_unicode = !wants_ascii;
    forget_shown(0);
}

bool canvas_is_rich(void)
{
    return true;
}

bool canvas_has_unicode(void)
{
    return screen.has_unicode;
}

static ScreenCell cell_of(Style style, wchar_t letter)
{
    return (ScreenCell){{letter},
                        style_direct_colours(style),
                        style.is_bold,
                        style.is_reversed,
                        style.is_underlined};
}

Box canvas_begin(void)
{
    if (screen.resizes != page_resizes()) {
        screen.resizes = page_resizes();
        // Clear the screen, since a terminal that has shrunk keeps the text beyond its new edge.
        page_write("\033[2J");
        screen.columns = page_columns();
        screen.rows = page_rows();
        free(screen.drawn);
        free(screen.shown);
        screen.drawn = bt_allocate(screen.columns * screen.rows, sizeof(ScreenCell));
        screen.shown = bt_allocate(screen.columns * screen.rows, sizeof(ScreenCell));
    }
    const ScreenCell blank = cell_of(INKED(INK_PLAIN), ' ');
    for (int i = 0; i < screen.columns * screen.rows; i++)
        screen.drawn[i] = blank;
    screen.last = NULL;
    return (Box){0, 0, screen.columns, screen.rows};
}

void canvas_put(int x, int y, Style style, wchar_t letter)
{
    const int width = wcwidth(letter);
    if (width == 0 && screen.last && wcslen(screen.last->letters) < LETTERS_IN_CELL)
        screen.last->letters[wcslen(screen.last->letters)] = letter;
    if (width <= 0 || x < 0 || x + width > screen.columns || y < 0 || y >= screen.rows)
        return;

    // A wide letter that is half covered becomes a space.
    ScreenCell *cell = &screen.drawn[y * screen.columns + x];
    if (!cell->letters[0])
        wcscpy(cell[-1].letters, L" ");
    if (x + width < screen.columns && !cell[width].letters[0])
        cell[width].letters[0] = ' ';
    for (int i = 0; i < width; i++)
        cell[i] = cell_of(style, i == 0 ? letter : 0);
    screen.last = cell;
}

static bool has_same_style(const ScreenCell *a, const ScreenCell *b)
{
    return a->colours.ink == b->colours.ink && a->colours.paper == b->colours.paper &&
           a->is_bold == b->is_bold && a->is_reversed == b->is_reversed &&
           a->is_underlined == b->is_underlined;
}

static void add_colour(BtText *out, int code, int rgb)
{
    bt_text_format(out, ";%d;2;%d;%d;%d", code, rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff);
}

static void add_style(BtText *out, const ScreenCell *cell)
{
    enum {
        SET_INK = 38,
        SET_PAPER = 48,
    };
    bt_text_format(out, "\033[0%s%s%s", cell->is_bold ? ";1" : "", cell->is_underlined ? ";4" : "",
                   cell->is_reversed ? ";7" : "");
    add_colour(out, SET_INK, cell->colours.ink);
    add_colour(out, SET_PAPER, cell->colours.paper);
    bt_text_add(out, "m");
}

void canvas_show(void)
{
    BtText out = {0};
    const ScreenCell *previous = NULL;
    for (int i = 0; i < screen.columns * screen.rows; i++) {
        const ScreenCell *cell = &screen.drawn[i];
        const bool has_changed = !has_same_style(cell, &screen.shown[i]) ||
                                 wcscmp(cell->letters, screen.shown[i].letters) != 0;
        screen.shown[i] = *cell;
        if (!has_changed || !cell->letters[0])
            continue;
        // Move the cursor unless it is already at this cell. Always move it after a non-ASCII
        // letter, since the terminal may disagree about that letter's width.
        const int x = i % screen.columns;
        if (x == 0 || !previous || previous + 1 != cell || previous->letters[0] > '~')
            bt_text_format(&out, "\033[%d;%dH", i / screen.columns + 1, x + 1);
        if (!previous || !has_same_style(previous, cell))
            add_style(&out, cell);
        char letters[LETTERS_IN_CELL * MB_LEN_MAX + 1] = "";
        wcstombs(letters, cell->letters, sizeof letters);
        bt_text_add(&out, letters);
        previous = cell;
    }
    if (out.length > 0)
        page_write(out.chars);
    bt_text_release(&out);
}

void canvas_show_status(const char *line)
{
    char *text = bt_format("\033[%d;1H\033[0m%.*s\033[K", page_rows(), page_columns() - 1, line);
    page_write(text);
    free(text);
    forget_shown(screen.rows > 0 ? screen.rows - 1 : 0);
}
