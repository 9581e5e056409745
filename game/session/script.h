/* The player's keys, given as a text. */
#ifndef GAME_SESSION_SCRIPT_H
#define GAME_SESSION_SCRIPT_H

#include "game/session/controls.h"

typedef struct {
    const char *keys;   // still to press; may be NULL
    bool has_autopilot; // the autopilot plays once the keys run out
    Controls controls;
} Script;

/* The first character of `keys` that is not bound to anything, or NULL. Spaces are allowed. */
const char *script_stray_key(const char *keys);
/* Presses keys until a turn has passed. Once they run out, the player waits. Returns false, having
 * done nothing, if the game is over. */
bool script_play_turn(Script *script, Game *game);

#endif
