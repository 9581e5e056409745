/* Which nodes the tests reached. A node is a place in a file, however many trees include it. */
#ifndef GAME_TOOLS_COVERAGE_H
#define GAME_TOOLS_COVERAGE_H

#include "game/session/game.h"

typedef struct Coverage Coverage;

Coverage *coverage_create(void);
/* Starts to count the game's nodes, as its timeline's listener. */
void coverage_watch(Coverage *coverage, Game *game);
/* Destroys the coverage, and returns a report on the nodes that never ran or never succeeded.
 * Caller frees. */
char *coverage_finish(Coverage *coverage);

#endif
