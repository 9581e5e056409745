/* Edits the creatures of a running game. Each edit is written to its file and applied at once. A
 * function that can fail returns NULL, or why it failed (caller frees). */
#ifndef GAME_SESSION_EDITOR_H
#define GAME_SESSION_EDITOR_H

#include "game/session/game.h"

#include <bestiary/tools.h>

/* Whether the creature would still load. It changes nothing. */
char *editor_try(const Game *game, const BtTree *tree, const BtEdit *edit);

/* Nothing is written unless all who use the file would still load. If it cannot be written, the
 * edit stays in force for this game, and editor_keep can try again. */
char *editor_apply(Game *game, const BtTree *tree, BtEdited edited);

/* The first file with changes that are not written yet, such as a tuned number; or NULL. */
const Mount *editor_on_trial(const Game *game);
/* Discards the unwritten changes. */
void editor_drop_trials(Game *game);

/* Writes the unwritten changes, and adds their files to `written`. */
char *editor_keep(Game *game, Paths *written);

/* Undoes the latest edit, or redoes it if `way` is 1. */
char *editor_step(Game *game, int way);

char *editor_check_name(const Game *game, const char *name);
/* Writes a new creature file where the game will find it. `base` may be NULL. */
char *editor_create(Game *game, const char *name, const char *base);

#endif
