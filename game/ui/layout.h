/* Divides the screen among its parts. */
#ifndef GAME_UI_LAYOUT_H
#define GAME_UI_LAYOUT_H

#include "game/ui/modes/mode.h"

void ui_draw(Ui *ui);

#endif
