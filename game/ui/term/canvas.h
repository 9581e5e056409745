/* Drawing on the terminal. Text is clipped to cells, and control codes in it are never sent. */
#ifndef GAME_UI_TERM_CANVAS_H
#define GAME_UI_TERM_CANVAS_H

#include "ai/base/memory.h"
#include "ai/base/text.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    INK_PLAIN,
    INK_GRAY,
    INK_RED,
    INK_ORANGE,
    INK_BROWN,
    INK_YELLOW,
    INK_GREEN,
    INK_CYAN,
    INK_BLUE,
    INK_MAGENTA,
    INK_FAINT,
    INK_STONE,
    INK_COUNT,
} Ink;

/* Background colours. They need a 256-colour terminal, so never show a fact by them alone. */
typedef enum {
    PAPER_PLAIN,
    PAPER_BAR,
    PAPER_WALL,
    PAPER_WARM,
    PAPER_COOL,
    PAPER_GREEN,
    PAPER_ALARM,
    PAPER_GLOW_FAINT, // lamplight
    PAPER_GLOW,
    PAPER_GLOW_BRIGHT,
    PAPER_SHADOW, // a wall out of sight
    PAPER_SIDE,   // the first of the SIDE_PAPERS backgrounds that tell factions apart
    PAPER_COUNT = PAPER_SIDE + 4,
} Paper;

enum {
    SIDE_PAPERS = PAPER_COUNT - PAPER_SIDE,
};

/* Darker shades of a text colour. */
typedef enum {
    SHADE_FULL,
    SHADE_SOFT,
    SHADE_DIM,
    SHADE_COUNT,
} Shade;

typedef struct {
    Ink ink;
    Paper paper;
    bool is_bold;
    bool is_reversed;
    bool is_underlined;
    Shade shade;
} Style;

/* How one cell is drawn. */
typedef struct {
    char glyph;
    Style style;
} Look;

#define INKED(color) ((Style){.ink = (color)})
#define BOLD(color) ((Style){.ink = (color), .is_bold = true})

typedef struct {
    int x, y, width, height;
} Box;

void canvas_start(void);
/* Whether the terminal has enough colours for backgrounds and shades. */
bool canvas_is_rich(void);
/* Clears the screen, and returns its size. */
Box canvas_begin(void);
void canvas_show(void);
/* Shows a line of ASCII at once, over the last row, until the next frame. */
void canvas_show_status(const char *line);

/* Each function cuts up to `height` or `width` off one side of `box`, and returns the piece. */
Box box_take_top(Box *box, int height);
Box box_take_bottom(Box *box, int height);
Box box_take_right(Box *box, int width);
bool boxes_overlap(Box a, Box b);
/* Returns the box with a margin taken off the left and the right. */
Box box_inset(Box box, int margin);
Box box_centred(Box box, int width, int height);

void draw_fill(Box box, Style style);
void draw_rule(Box box, int row, const char *title);
void draw_upright(Box box);
/* Clears the box, frames it, and returns the inside. */
Box draw_frame(Box box, const char *title);

#endif
