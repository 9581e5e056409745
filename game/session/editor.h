/* Edits the creatures of a running game. Each edit is written to its file and applied at once. A
 * function that can fail returns NULL on success, or an error message (caller frees). */
#ifndef GAME_SESSION_EDITOR_H
#define GAME_SESSION_EDITOR_H

#include "game/session/game.h"

#include <bestiary/tools.h>

/* Checks that the creature would still load after the edit, without changing anything. */
char *editor_try(const Game *game, const BtTree *tree, const BtEdit *edit);

/* Writes the edit only if every creature that uses the file would still load. If writing fails, the
 * edit still applies in this game, and editor_keep can try again. */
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

/* --- Sets one field of a creature or a thing, without changing its file. The field is given by an
 * address: `guard.creature.hp`, `guard.blackboard.post`, or `guard.NODE.FIELD`. */

/* `value` is JSON, or else a text or an expression without its quotes. Returns NULL on success, or
 * an error message (caller frees). */
char *game_set_field(Game *game, const char *address, const char *value);

/* --- Tuning: trying another value for a number in a creature's files, without writing them. */

/* One number, as it is written in a file's text. */
typedef struct {
    const char *path, *text; // the file's path and its whole text
    const char *start;
    int length;
    char *label; // for example: "fight: while distance(enemy) <= [3]"
} Tunable;

typedef BT_LIST(Tunable) Tunables;

/* The numbers in one node's fields and conditions. With BT_NO_NODE, all the creature's numbers. */
Tunables find_tunables(const Species *species, BtNodeId node);
void tunables_release(Tunables *tunables);

/* Steps the number up or down, and reloads. Returns NULL, or why nothing was changed (caller
 * frees). */
char *tune_number(Game *game, const Tunable *tunable, int way);

#endif
