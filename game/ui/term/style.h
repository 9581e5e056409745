/* Colours and text styles. Never show a fact by colour alone, since a terminal may have none. */
#ifndef GAME_UI_TERM_STYLE_H
#define GAME_UI_TERM_STYLE_H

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
    INK_COUNT,
} Ink;

enum {
    HEAT_PAPERS = 5,
};

/* Background colours. They are shown only where canvas_is_rich. */
typedef enum {
    PAPER_PLAIN,
    PAPER_BAR,
    PAPER_WALL,
    PAPER_SHADOW, // a wall that is dark, or out of sight
    PAPER_BLUE,
    PAPER_TEAL,
    PAPER_GREEN,
    PAPER_AMBER,
    PAPER_RED,
    PAPER_HEAT, // the first and coolest of the HEAT_PAPERS heat map colours
    PAPER_COUNT = PAPER_HEAT + HEAT_PAPERS,
} Paper;

/* Darker shades of a text colour. */
typedef enum {
    SHADE_FULL,
    SHADE_SOFT,
    SHADE_DIM,
    SHADE_COUNT,
} Shade;

/* Lamplight, which brightens a gray background. */
typedef struct {
    Ink ink;
    double strength; // from 0 to 1
} Glow;

typedef struct {
    Ink ink;
    Paper paper;
    bool is_bold;
    bool is_reversed;
    bool is_underlined;
    Shade shade;
    Glow glow;
} Style;

/* How one cell is drawn. */
typedef struct {
    const char *glyph; // its first character is used; NULL for nothing
    Style style;
} Look;

#define INKED(color) ((Style){.ink = (color)})
#define BOLD(color) ((Style){.ink = (color), .is_bold = true})

typedef struct {
    int ink, paper;
} ColourPair;

/* A style's colours, as numbers in the 256-colour palette. */
ColourPair style_palette_colours(Style style);
/* A style's colours as 0xRRGGBB, for a screen that has direct colour. */
ColourPair style_direct_colours(Style style);

#endif
