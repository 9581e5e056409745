/* Draws and measures text. Text is clipped to whole cells, and its control codes never reach the
 * terminal. */
#ifndef GAME_UI_TERM_PEN_H
#define GAME_UI_TERM_PEN_H

#include "ai/base/memory.h"
#include "ai/base/numbers.h"
#include "ai/base/text.h"
#include "game/ui/term/canvas.h"

/* A position for writing along one row. Writing stops at the column `end`. */
typedef struct {
    int x, y, end;
} Pen;

/* A pen for a row outside the box writes nothing. */
Pen pen_at(Box box, int row);
void pen_write(Pen *pen, Style style, const char *format, ...) BT_PRINTF(3, 4);
/* Writes right-aligned text, and shortens the pen so that later text does not overlap it. */
void pen_write_right(Pen *pen, Style style, const char *format, ...) BT_PRINTF(3, 4);
/* Like pen_write, but text that does not fit ends in an ellipsis. */
void pen_write_or_cut(Pen *pen, Style style, const char *text);
/* Fills with spaces up to a column. */
void pen_pad(Pen *pen, Style style, int x);
/* Writes key help such as "a AI   w why". Three spaces separate items; each first word is bold. */
void pen_write_keys(Pen *pen, Paper paper, const char *keys);

/* Draws one cell. A glyph that is not one cell wide is shown as a question mark. */
void draw_glyph(int x, int y, Style style, const char *glyph);
/* Like draw_glyph, but the glyph may be up to `room` cells wide. Returns the cells used. */
int draw_glyph_within(int x, int y, int room, Style style, const char *glyph);

int text_width(const char *text);
/* How many rows the text takes, when broken at spaces and line feeds. */
int wrapped_height(const char *text, int width);
/* Draws wrapped text from the box's row `first_row`, which may be negative. Returns its rows. */
int draw_wrapped(Box box, int first_row, Style style, const char *text);

/* Like draw_wrapped, with another style for whatever is in double quotes. */
int draw_with_quotes(Box box, int first_row, Style style, Style quoted, const char *text);

void draw_fill(Box box, Style style);
/* `title` may be NULL. */
void draw_rule(Box box, int row, const char *title);
void draw_upright(Box box);
/* Clears the box, frames it, and returns the inside. */
Box draw_frame(Box box, const char *title);

#endif
