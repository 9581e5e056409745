/* Finding the keys by which a recorded input could have been given. */
#ifndef GAME_SESSION_RETYPING_H
#define GAME_SESSION_RETYPING_H

#include "ai/base/text.h"
#include "game/session/game.h"

/* Presses them in `game`, and adds them to `keys`. Gives false if no keys do just that. */
bool retype_input(Game *game, const Input *input, BtText *keys);

#endif
