/* Saves the moment in view as a map with a test. */
#ifndef GAME_TOOLS_MOMENT_H
#define GAME_TOOLS_MOMENT_H

#include "game/session/game.h"

typedef struct {
    char *path;    // of the map, in the working folder
    char *claim;   // what it expects, in words
    char *problem; // or why there is none
} KeptTest;

/* The map is the scene at the start, or after the latest use of the sandbox, and its keys lead from
 * there to now. The test is played before it is written. If it fails, later starting points are
 * tried. */
KeptTest keep_moment(Game *game, Actor *actor, BtNodeId node);
void kept_test_release(KeptTest *kept);

#endif
