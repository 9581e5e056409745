/* Moving in time: stepping and jumping. */
#ifndef GAME_UI_DEBUGGER_TIME_TRAVEL_H
#define GAME_UI_DEBUGGER_TIME_TRAVEL_H

#include "game/ui/debugger/mode.h"

void travel_to(Ui *ui, int32_t turn);
void travel_by(Ui *ui, int turns);
void travel_ask_turn(Ui *ui);

#endif
