/* The top line, and the list of creatures in view. */
#ifndef GAME_UI_PANELS_STATUS_H
#define GAME_UI_PANELS_STATUS_H

#include "game/ui/panels/view.h"

void draw_status(const View *view, Box box);
/* The line about the chosen creature, at the top of the overlay. */
void draw_heading(const View *view, Box box);
void draw_sidebar(const View *view, Box box);

#endif
