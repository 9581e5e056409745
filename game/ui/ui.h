/* The game in a terminal. */
#ifndef GAME_UI_UI_H
#define GAME_UI_UI_H

#include "game/session/game.h"

typedef struct {
    bool has_failed;
    Limits limits;  // the engine limits that were reached in any game played
    char *farewell; // a line to print after the terminal is restored, or NULL; caller frees
} UiResult;

typedef struct {
    bool animates;
    bool wants_ascii;
} UiLook;

/* Takes ownership of `game`, and plays until the user quits or the terminal goes away. */
UiResult ui_play(Game *game, const GameOptions *options, UiLook look);

#endif
