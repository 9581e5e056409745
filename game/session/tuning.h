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
} Dial;

typedef BT_LIST(Dial) Dials;

/* The numbers in one node's fields and conditions; or, with BT_NO_NODE, all of the creature's. */
Dials find_dials(const Species *species, BtNodeId node);
void dials_release(Dials *dials);

/* Turns it a notch up or down, and reloads. Gives NULL; or why not, to free, and then nothing has
 * changed. */
char *turn_dial(Game *game, const Dial *dial, int way);

#endif
