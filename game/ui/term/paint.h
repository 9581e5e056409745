/* Wraps curses for the two files that implement canvas.h. */
#ifndef GAME_UI_TERM_PAINT_H
#define GAME_UI_TERM_PAINT_H

#include "game/ui/term/canvas.h"

#include <curses.h>

/* Makes `style` the one in which curses draws. */
void paint_use(Style style);

#endif
