/* Map tests: checking a game against its expectations, measuring coverage, and making new tests. */
#ifndef GAME_TOOLS_JUDGE_H
#define GAME_TOOLS_JUDGE_H

#include "game/content/expectation.h"
#include "game/session/game.h"

/* Whether the expectation's "what" holds at the moment in view. If `evidence` is given, it appends
 * the reason. */
bool claim_holds(Game *game, const Expectation *claim, BtText *evidence);

/* Plays a test of the game's map. Returns NULL if it passes; otherwise the first expectation to
 * fail, with the game left at that turn. */
const Expectation *play_test(Game *game, const MapTest *test);

/* --- Which nodes the tests reached. A node is a place in a file, however many trees include it. */

typedef struct Coverage Coverage;

Coverage *coverage_create(void);
/* Starts to count the game's nodes, as its timeline's listener. */
void coverage_watch(Coverage *coverage, Game *game);
/* Destroys the coverage, and returns a report on the nodes that never ran or never succeeded.
 * Caller frees. */
char *coverage_finish(Coverage *coverage);

/* --- Saves the moment in view as a map with a test. */

typedef struct {
    char *path;    // the map's path, in the working folder
    char *claim;   // what it expects, in words
    char *problem; // or why no test could be made
} KeptTest;

/* The map is the scene at the start, or after the latest use of the sandbox, and its keys lead from
 * there to now. The test is played before it is written. If it fails, later starting points are
 * tried. */
KeptTest keep_moment(Game *game, Actor *actor, BtNodeId node);
void kept_test_release(KeptTest *kept);

#endif
