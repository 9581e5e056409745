/* Asking why: the arrows walk down the tree, and on into the beliefs. */
#ifndef GAME_UI_DEBUGGER_WHY_H
#define GAME_UI_DEBUGGER_WHY_H

#include "game/ui/debugger/mode.h"

extern const Mode why_mode;

void why_begin(Ui *ui);

#endif
