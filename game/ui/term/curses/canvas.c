#include "game/ui/term/canvas.h"

#include <curses.h>
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

enum {
    DIRECT_COLOURS = 1 << 24,
    PAIR_FOR_DIM = 1 + INK_COUNT,
};

/* For a terminal with 8 colours. */
static const short basic_inks[INK_COUNT] = {
    [INK_PLAIN] = COLOR_WHITE,     [INK_GRAY] = COLOR_WHITE,   [INK_RED] = COLOR_RED,
    [INK_ORANGE] = COLOR_YELLOW,   [INK_BROWN] = COLOR_YELLOW, [INK_YELLOW] = COLOR_YELLOW,
    [INK_GREEN] = COLOR_GREEN,     [INK_CYAN] = COLOR_CYAN,    [INK_BLUE] = COLOR_BLUE,
    [INK_MAGENTA] = COLOR_MAGENTA, [INK_FAINT] = COLOR_WHITE,
};

static bool has_unicode;

/* COLORS is 0 unless colour was started. */
bool canvas_is_rich(void)
{
    return COLORS >= 256;
}

bool canvas_has_unicode(void)
{
    return has_unicode;
}

static int pair_of(Style style)
{
    if (!canvas_is_rich())
        return COLORS < 8 ? 0 : 1 + (int)style.ink;
    const ColourPair colours =
        COLORS >= DIRECT_COLOURS ? style_direct_colours(style) : style_palette_colours(style);
    return alloc_pair(colours.ink, colours.paper);
}

void canvas_start(bool wants_ascii)
{
    has_unicode = !wants_ascii && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    const char *no_color = getenv("NO_COLOR");
    if (!has_colors() || (no_color && *no_color) || start_color() != OK)
        return;
    if (!canvas_is_rich()) {
        for (Ink ink = 0; ink < INK_COUNT; ink++)
            init_pair((short)(1 + ink), basic_inks[ink], COLOR_BLACK);
        init_pair(PAIR_FOR_DIM, COLOR_BLACK, COLOR_BLACK);
    }
    bkgd((chtype)COLOR_PAIR(pair_of(INKED(INK_PLAIN))));
}

/* The Linux console cannot dim colours. It shows bold black as dark gray instead. */
static bool can_dim_colours(void)
{
    enum {
        NO_DIM_WITH_COLOUR = 16,
    };
    const int forbidden = tigetnum("ncv");
    return COLORS < 8 || forbidden < 0 || !(forbidden & NO_DIM_WITH_COLOUR);
}

static void use_style(Style style)
{
    attr_t attributes = (style.is_bold ? A_BOLD : 0) | (style.is_reversed ? A_REVERSE : 0) |
                        (style.is_underlined ? A_UNDERLINE : 0);
    int pair = pair_of(style);
    const bool is_dim = (style.ink == INK_FAINT || style.shade == SHADE_DIM) && !canvas_is_rich();
    if (is_dim && can_dim_colours()) {
        attributes |= A_DIM;
    } else if (is_dim && !style.is_reversed) {
        attributes |= A_BOLD;
        pair = PAIR_FOR_DIM;
    }
    wattr_set(stdscr, attributes, 0, &pair);
}

Box canvas_begin(void)
{
    erase();
    return (Box){0, 0, COLS, LINES};
}

void canvas_put(int x, int y, Style style, wchar_t letter)
{
    use_style(style);
    mvaddnwstr(y, x, &letter, 1);
}

void canvas_show(void)
{
    refresh();
}

void canvas_show_status(const char *line)
{
    attr_set(A_NORMAL, 0, NULL);
    mvaddnstr(LINES - 1, 0, line, COLS - 1);
    clrtoeol();
    refresh();
}
