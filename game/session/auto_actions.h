/* Commands that take many turns: running, resting, exploring, and going to the stairs. */
#ifndef GAME_SESSION_AUTO_ACTIONS_H
#define GAME_SESSION_AUTO_ACTIONS_H

#include "game/session/controls.h"

// Each plays at most one turn. An auto action ends when something appears or hurts.
void auto_action_begin(Controls *controls, Game *game, Command command, Direction direction);
void auto_action_continue(Controls *controls, Game *game);

/* Sets out for a cell that the player has seen. Gives false, having done nothing, if there is no
 * way. */
bool auto_action_travel(Controls *controls, Game *game, Cell goal);

#endif
