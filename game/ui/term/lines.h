/* Light and heavy lines that join where they meet, and signs that have a clone in ASCII. */
#ifndef GAME_UI_TERM_LINES_H
#define GAME_UI_TERM_LINES_H

#include "game/ui/term/canvas.h"

#include <stdint.h>

typedef enum {
    STROKE_NONE,
    STROKE_LIGHT,
    STROKE_HEAVY,
} Stroke;

/* The lines that leave one cell. */
typedef struct {
    uint8_t up, right, down, left; // each a Stroke
    Ink ink;
    Stroke inked_by;
} Junction;

/* A window on a plane of lines, which may reach far beyond it. */
typedef struct {
    Box box;
    int left, top; // the point of the plane at the box's corner
    Junction *cells;
} Lines;

Lines lines_begin(Box box, int left, int top);
/* Level or upright, from one point of the plane to another. */
void lines_add(Lines *lines, int x, int y, int to_x, int to_y, Stroke stroke, Ink ink);
void lines_add_frame(Lines *lines, Box frame, Stroke stroke, Ink ink);
/* Draws them, and frees the cells. The window stays good for lines_write. */
void lines_show(Lines *lines);
/* Text at a point of the plane, cut to `width` and to the window. */
void lines_write(const Lines *lines, int x, int y, int width, Style style, const char *text);

bool has_unicode(void);
const char *sign_or(const char *unicode, const char *ascii);

#endif
