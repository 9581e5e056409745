/* Wraps curses for the two files that implement canvas.h. */
#ifndef GAME_UI_TERM_PAINT_H
#define GAME_UI_TERM_PAINT_H

#include "game/ui/term/canvas.h"

#include <curses.h>

/* Sets the curses attributes for `style`. */
void paint_use(Style style);

#endif
