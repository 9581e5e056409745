/* Under the map: the reason or the thing looked at, the log, and notices. */
#ifndef GAME_UI_PANELS_FOOTER_H
#define GAME_UI_PANELS_FOOTER_H

#include "game/ui/panels/view.h"

/* The rows in which no hint, notice or speech is cut. In each of these, `hint` may be NULL. */
int footer_least_height(const View *view, int width, const char *hint);
void draw_footer(const View *view, Box box, const char *hint);

#endif
