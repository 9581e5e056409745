/* What is on a cell, in words, as far as the view may tell. */
#ifndef GAME_UI_PANELS_DESCRIPTION_H
#define GAME_UI_PANELS_DESCRIPTION_H

#include "game/ui/panels/view.h"

/* To free. */
char *describe_cell(const View *view, Cell cell);

#endif
