/* The bestiary itself: each creature, with its senses and its tree. */
#ifndef GAME_UI_MODES_CATALOGUE_H
#define GAME_UI_MODES_CATALOGUE_H

#include "game/ui/debugger/mode.h"

void catalogue_open(Ui *ui);

#endif
