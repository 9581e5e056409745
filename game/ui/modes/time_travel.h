/* Moving in time: stepping, jumping and rerunning. */
#ifndef GAME_UI_MODES_TIME_TRAVEL_H
#define GAME_UI_MODES_TIME_TRAVEL_H

#include "game/ui/modes/mode.h"

void travel_by(Ui *ui, int turns);
void travel_ask_turn(Ui *ui);
void travel_rerun(Ui *ui);

#endif
