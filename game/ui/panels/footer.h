/* Under the map: the reason or the thing looked at, the log, and notices. */
#ifndef GAME_UI_PANELS_FOOTER_H
#define GAME_UI_PANELS_FOOTER_H

#include "game/ui/panels/view.h"

/* `hint` may be NULL. */
void draw_footer(const View *view, Box box, const char *hint);

/* For another screen than the map's: its own text, with the same hints, problems and notices. */
void draw_foot_of_screen(const View *view, Box box, const char *hint, const char *text);

#endif
