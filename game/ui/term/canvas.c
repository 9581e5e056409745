/* Colours, boxes and lines. Text is drawn by pen.c. */
#include "game/ui/term/canvas.h"

#include "ai/base/numbers.h"
#include "game/ui/term/paint.h"
#include "game/ui/term/pen.h"

#include <stdlib.h>
#include <string.h>

/* Colour numbers in the 256-colour palette. */
static const short rich_inks[INK_COUNT][SHADE_COUNT] = {
    [INK_PLAIN] = {253, 250, 246},  [INK_GRAY] = {247, 244, 60},   [INK_RED] = {203, 167, 131},
    [INK_ORANGE] = {215, 173, 130}, [INK_BROWN] = {137, 137, 95},  [INK_YELLOW] = {221, 179, 136},
    [INK_GREEN] = {114, 71, 65},    [INK_CYAN] = {80, 73, 30},     [INK_BLUE] = {75, 68, 25},
    [INK_MAGENTA] = {176, 133, 96}, [INK_FAINT] = {241, 240, 238}, [INK_STONE] = {144, 101, 60},
};

static const short rich_papers[PAPER_COUNT] = {
    [PAPER_PLAIN] = 233,
    [PAPER_BAR] = 236,
    [PAPER_WALL] = 237,
    [PAPER_WARM] = 58,
    [PAPER_COOL] = 17,
    [PAPER_GREEN] = 22,
    [PAPER_ALARM] = 52,
    [PAPER_GLOW_FAINT] = 235,
    [PAPER_GLOW] = 58,
    [PAPER_GLOW_BRIGHT] = 94,
    [PAPER_SHADOW] = 234,
    [PAPER_SIDE] = 53,
    23,
    88,
    18,
};

/* Colours 0 to 7 are black, red, green, yellow, blue, magenta, cyan and white. */
static const short basic_inks[INK_COUNT] = {
    [INK_PLAIN] = 7, [INK_GRAY] = 7,    [INK_RED] = 1,   [INK_ORANGE] = 3,
    [INK_BROWN] = 3, [INK_YELLOW] = 3,  [INK_GREEN] = 2, [INK_CYAN] = 6,
    [INK_BLUE] = 4,  [INK_MAGENTA] = 5, [INK_FAINT] = 7, [INK_STONE] = 7,
};

enum {
    MOST_PAIRS = 255,       // the limit of older curses, whatever the terminal claims
    PAIRS_FOR_A_FRAME = 64, // kept free for the styles that the next frame may bring
};

/* There are more styles than colour pairs, so a pair is allocated when a style is first drawn. */
static struct {
    short of_style[INK_COUNT][SHADE_COUNT][PAPER_COUNT]; // 0 if not allocated yet
    short count;
} pairs;

/* COLORS is 0 unless colour was started. */
bool canvas_is_rich(void)
{
    return COLORS >= 256 && COLOR_PAIRS > MOST_PAIRS;
}

/* On a direct-colour terminal, a colour's number is its RGB value. */
static int terminal_colour(int palette_number)
{
    enum {
        DIRECT_COLOURS = 1 << 24,
        FIRST_IN_CUBE = 16,
        FIRST_GRAY = 232,
    };
    static const int levels[] = {0, 95, 135, 175, 215, 255};
    if (COLORS < DIRECT_COLOURS)
        return palette_number;
    if (palette_number >= FIRST_GRAY)
        return (8 + 10 * (palette_number - FIRST_GRAY)) * 0x010101;
    const int cube = palette_number - FIRST_IN_CUBE;
    return levels[cube / 36] << 16 | levels[cube / 6 % 6] << 8 | levels[cube % 6];
}

static void define_pair(short pair, int ink, int paper)
{
#if NCURSES_EXT_COLORS >= 20170401
    init_extended_pair(pair, terminal_colour(ink), terminal_colour(paper));
#else // older curses has no direct colour
    init_pair(pair, (short)terminal_colour(ink), (short)terminal_colour(paper));
#endif
}

static short rich_pair(Style style)
{
    short *pair = &pairs.of_style[style.ink][style.shade][style.paper];
    if (*pair == 0 && pairs.count < MOST_PAIRS) {
        *pair = ++pairs.count;
        define_pair(*pair, rich_inks[style.ink][style.shade], rich_papers[style.paper]);
    }
    return *pair;
}

static short pair_of(Style style)
{
    if (canvas_is_rich())
        return rich_pair(style);
    return (short)(COLORS < 8 ? 0 : 1 + style.ink);
}

static void reset_pairs(void)
{
    memset(&pairs, 0, sizeof pairs);
    bkgd((chtype)COLOR_PAIR(pair_of(INKED(INK_PLAIN))));
}

enum {
    PAIR_FOR_DIM = 1 + INK_COUNT,
};

void canvas_start(void)
{
    const char *no_color = getenv("NO_COLOR");
    if (!has_colors() || (no_color && *no_color) || start_color() != OK)
        return;
    for (Ink ink = 0; ink < INK_COUNT; ink++)
        init_pair((short)(1 + ink), basic_inks[ink], COLOR_BLACK);
    init_pair(PAIR_FOR_DIM, COLOR_BLACK, COLOR_BLACK);
    reset_pairs();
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

void paint_use(Style style)
{
    attr_t attributes = (style.is_bold ? A_BOLD : 0) | (style.is_reversed ? A_REVERSE : 0) |
                        (style.is_underlined ? A_UNDERLINE : 0);
    const bool is_dim = (style.ink == INK_FAINT || style.shade == SHADE_DIM) && !canvas_is_rich();
    if (is_dim && can_dim_colours())
        attr_set(attributes | A_DIM, pair_of(style), NULL);
    else if (is_dim && !style.is_reversed)
        attr_set(attributes | A_BOLD, PAIR_FOR_DIM, NULL);
    else
        attr_set(attributes, pair_of(style), NULL);
}

Box canvas_begin(void)
{
    if (pairs.count > MOST_PAIRS - PAIRS_FOR_A_FRAME)
        reset_pairs();
    erase();
    return (Box){0, 0, COLS, LINES};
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

Box box_take_top(Box *box, int height)
{
    const Box piece = {box->x, box->y, box->width, bt_clamp(height, 0, box->height)};
    box->y += piece.height;
    box->height -= piece.height;
    return piece;
}

Box box_take_bottom(Box *box, int height)
{
    height = bt_clamp(height, 0, box->height);
    box->height -= height;
    return (Box){box->x, box->y + box->height, box->width, height};
}

Box box_take_right(Box *box, int width)
{
    width = bt_clamp(width, 0, box->width);
    box->width -= width;
    return (Box){box->x + box->width, box->y, width, box->height};
}

bool boxes_overlap(Box a, Box b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

Box box_inset(Box box, int margin)
{
    return (Box){box.x + margin, box.y, bt_clamp(box.width - 2 * margin, 0, box.width), box.height};
}

Box box_centred(Box box, int width, int height)
{
    width = bt_clamp(width, 0, box.width);
    height = bt_clamp(height, 0, box.height);
    return (Box){box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height};
}

void draw_fill(Box box, Style style)
{
    for (int row = 0; row < box.height; row++) {
        Pen pen = pen_at(box, row);
        pen_pad(&pen, style, pen.end);
    }
}

void draw_rule(Box box, int row, const char *title)
{
    if (row < 0 || row >= box.height)
        return;
    paint_use(INKED(INK_FAINT));
    mvhline(box.y + row, box.x, ACS_HLINE, box.width);
    Pen pen = pen_at(box_inset(box, 1), row);
    if (title)
        pen_write(&pen, INKED(INK_GRAY), " %s ", title);
}

void draw_upright(Box box)
{
    paint_use(INKED(INK_FAINT));
    mvvline(box.y, box.x, ACS_VLINE, box.height);
}

Box draw_frame(Box box, const char *title)
{
    const int right = box.x + box.width - 1;
    const int bottom = box.y + box.height - 1;
    draw_fill(box, INKED(INK_PLAIN));
    draw_rule(box, 0, NULL);
    draw_rule(box, box.height - 1, NULL);
    draw_upright(box);
    draw_upright((Box){right, box.y, 1, box.height});
    mvaddch(box.y, box.x, ACS_ULCORNER);
    mvaddch(box.y, right, ACS_URCORNER);
    mvaddch(bottom, box.x, ACS_LLCORNER);
    mvaddch(bottom, right, ACS_LRCORNER);
    Pen pen = pen_at(box_inset(box, 2), 0);
    pen_write(&pen, BOLD(INK_YELLOW), " %s ", title);
    box_take_top(&box, 1);
    box_take_bottom(&box, 1);
    return box_inset(box, 2);
}
