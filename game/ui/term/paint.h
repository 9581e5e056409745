/* The curses helper that canvas.c and pen.c share. */
#ifndef GAME_UI_TERM_PAINT_H
#define GAME_UI_TERM_PAINT_H

#include "game/ui/term/canvas.h"

#include <curses.h>

void paint_use(Style style);

#endif
