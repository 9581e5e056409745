/* The end of a game: how it ended, its recap, and the ways back into it. */
#ifndef GAME_UI_MODES_ENDING_H
#define GAME_UI_MODES_ENDING_H

#include "game/ui/debugger/mode.h"

void ending_show(Ui *ui);

#endif
