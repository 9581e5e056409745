/* The cursor, for looking and for aiming. */
#ifndef GAME_SESSION_AIMING_H
#define GAME_SESSION_AIMING_H

#include "game/session/controls.h"

void controls_aim(Controls *controls, const Game *game, Action action, int confirm_key);
void controls_press_while_aiming(Controls *controls, Game *game, int key);

#endif
