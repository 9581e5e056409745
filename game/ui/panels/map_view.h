/* The map. It shows what the player sees and remembers; with the overlay on, the whole truth, with
 * the chosen creature's beliefs beside it. */
#ifndef GAME_UI_PANELS_MAP_VIEW_H
#define GAME_UI_PANELS_MAP_VIEW_H

#include "game/ui/panels/view.h"

/* Notes in `view` where it drew, for clicks. */
void draw_map(View *view, Box box);

#endif
