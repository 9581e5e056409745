/* Divides the screen among its parts. */
#ifndef GAME_UI_LAYOUT_H
#define GAME_UI_LAYOUT_H

#include "game/ui/debugger/ui_state.h"

void ui_draw(Ui *ui);

/* The game's callbacks for the debugger's screens. */
extern const UiHost game_host;

#endif
