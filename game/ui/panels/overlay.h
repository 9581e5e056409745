/* Beside the map: the panels about the creature under study. */
#ifndef GAME_UI_PANELS_OVERLAY_H
#define GAME_UI_PANELS_OVERLAY_H

#include "game/ui/panels/view.h"

void draw_overlay(const View *view, Box box);

#endif
