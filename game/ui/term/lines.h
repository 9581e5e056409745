/* Light and heavy box-drawing lines that join where they meet. */
#ifndef GAME_UI_TERM_LINES_H
#define GAME_UI_TERM_LINES_H

#include "game/ui/term/canvas.h"

#include <stdint.h>

typedef enum {
    STROKE_NONE,
    STROKE_LIGHT,
    STROKE_HEAVY,
} Stroke;

/* The line segments that leave one cell, by direction. */
typedef struct {
    uint8_t up, right, down, left; // each a Stroke
    Ink ink;
    Stroke inked_by;
} Junction;

/* The visible part of a plane on which lines are drawn. The plane may be much larger. */
typedef struct {
    Box box;
    int left, top; // the point of the plane at the box's corner
    Junction *cells;
} Lines;

Lines lines_begin(Box box, int left, int top);
/* Adds a horizontal or vertical line between two points of the plane. */
void lines_add(Lines *lines, int x, int y, int to_x, int to_y, Stroke stroke, Ink ink);
void lines_add_frame(Lines *lines, Box frame, Stroke stroke, Ink ink);
/* Draws the lines, and frees the cells. lines_write can still be used afterwards. */
void lines_show(Lines *lines);
/* Writes text at a point of the plane, clipped to `width` and to the visible box. */
void lines_write(const Lines *lines, int x, int y, int width, Style style, const char *text);

#endif
