/* The screen as a grid of letters. pen.h draws text on it. */
#ifndef GAME_UI_TERM_CANVAS_H
#define GAME_UI_TERM_CANVAS_H

#include <stddef.h>

#include "game/ui/term/box.h"
#include "game/ui/term/style.h"

/* With `wants_ascii`, lines and signs are drawn in ASCII even if the terminal has Unicode. */
void canvas_start(bool wants_ascii);
/* Whether the terminal has enough colours for backgrounds and shades. */
bool canvas_is_rich(void);
bool canvas_has_unicode(void);

/* Clears the screen, and returns its size. */
Box canvas_begin(void);
/* `letter` must be printable. One with no width joins the letter that was put before it. */
void canvas_put(int x, int y, Style style, wchar_t letter);
void canvas_show(void);
/* Shows a line of ASCII at once, over the last row, until the next frame. */
void canvas_show_status(const char *line);

#endif
