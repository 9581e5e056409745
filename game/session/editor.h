/* Edits to the creatures of a running game. Each is written to its file, and put in force. A
 * function that can fail gives NULL; or why it did (caller frees). */
#ifndef GAME_SESSION_EDITOR_H
#define GAME_SESSION_EDITOR_H

#include "game/session/game.h"

#include <bestiary/tools.h>

/* Whether the creature would still load. It changes nothing. */
char *editor_try(const Game *game, const BtTree *tree, const BtEdit *edit);

/* Nothing is written unless all who use the file would still load. If it cannot be written, the
 * edit stays in force for this game, and editor_keep can try again. */
char *editor_apply(Game *game, const BtTree *tree, BtEdited edited);

/* The first file whose text in this game is not written, as when a number is on trial; or NULL. */
const Mount *editor_on_trial(const Game *game);
/* Goes back to the files as they are written. */
void editor_drop_trials(Game *game);

/* Writes what is on trial, such as a number that was tuned. It adds the files to `written`. */
char *editor_keep(Game *game, Paths *written);

/* Undoes the latest edit; or with a `way` of 1, makes it again. */
char *editor_step(Game *game, int way);

char *editor_check_name(const Game *game, const char *name);
/* Writes a new creature file where the game will find it. `base` may be NULL. */
char *editor_create(Game *game, const char *name, const char *base);

#endif
