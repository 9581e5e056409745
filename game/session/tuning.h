/* Trying another value for a number in a creature's files, without touching the files. */
#ifndef GAME_SESSION_TUNING_H
#define GAME_SESSION_TUNING_H

#include "game/session/game.h"

/* One number, as it stands in a file's text. */
typedef struct {
    const char *path, *text; // of the file
    const char *start;
    int length;
    char *label; // fight: while distance(enemy) <= [3]
} Tunable;

typedef BT_LIST(Tunable) Tunables;

/* The numbers in one node's fields and conditions; or, with BT_NO_NODE, all of the creature's. */
Tunables find_tunables(const Species *species, BtNodeId node);
void tunables_release(Tunables *tunables);

/* Steps the number up or down, and reloads. Returns NULL, or why nothing was changed (caller
 * frees). */
char *tune_number(Game *game, const Tunable *tunable, int way);

#endif
