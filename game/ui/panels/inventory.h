/* What the player carries, in a box over the map. */
#ifndef GAME_UI_PANELS_INVENTORY_H
#define GAME_UI_PANELS_INVENTORY_H

#include "game/ui/panels/view.h"

void draw_inventory(const View *view, Box box);

#endif
