/* Beside the map: the panels about the creature under study. */
#ifndef GAME_UI_DEBUGGER_OVERLAY_H
#define GAME_UI_DEBUGGER_OVERLAY_H

#include "game/ui/debugger/mode.h"

void draw_overlay(const Ui *ui, Box box);

#endif
