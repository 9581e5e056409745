/* The game in a terminal. */
#ifndef GAME_UI_UI_H
#define GAME_UI_UI_H

#include "game/session/game.h"

typedef struct {
    bool has_failed;
    Limits limits;  // the limits that any of the games reached
    char *farewell; // a line to print once the terminal is back to normal, or NULL; to free
} UiResult;

/* Takes ownership of `game`, and plays until the user quits or the terminal goes away. */
UiResult ui_play(Game *game, const GameOptions *options, bool animates);

#endif
