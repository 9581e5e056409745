/* Giving one field of a creature or a thing another value, by its address, without touching its
 * file.
 *
 * An address is `guard.creature.hp`, `guard.blackboard.post`, or `guard.NODE.FIELD`. */
#ifndef GAME_SESSION_SETTING_H
#define GAME_SESSION_SETTING_H

#include "game/session/game.h"

/* `value` is JSON, or else a text or an expression without its quotes. Returns NULL; or why not
 * (caller frees). */
char *game_set_field(Game *game, const char *address, const char *value);

#endif
