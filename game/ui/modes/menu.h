/* The menu of things to play. */
#ifndef GAME_UI_MODES_MENU_H
#define GAME_UI_MODES_MENU_H

#include "game/session/game.h"
#include "game/ui/debugger/mode.h"

typedef struct {
    GameOptions options; // the first game's options, reused for later games
    Paths files;         // that the open menu lists
} Menu;

void menu_open(Ui *ui);

#endif
