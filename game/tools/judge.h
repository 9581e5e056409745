/* Map tests: checking a game against its expectations, measuring coverage, and making new tests. */
#ifndef GAME_TOOLS_JUDGE_H
#define GAME_TOOLS_JUDGE_H

#include "game/content/expectation.h"
#include "game/session/game.h"

/* Whether the expectation's conditions hold on the turn being viewed, ignoring its timing. The
 * reason is appended to `evidence`, unless that is NULL. */
bool claim_holds(Game *game, const Expectation *claim, BtText *evidence);

/* Plays a test of the game's map. Returns NULL if it passes; otherwise the first expectation to
 * fail, with the game left at that turn. */
const Expectation *play_test(Game *game, const MapTest *test);

/* --- Test coverage. A node is counted once, however many trees include its file. */

typedef struct Coverage Coverage;

Coverage *coverage_create(void);
/* Starts recording which nodes run in the game. It replaces the timeline's listener. */
void coverage_watch(Coverage *coverage, Game *game);
/* Destroys the coverage, and returns a report on the nodes that never ran or never succeeded.
 * Caller frees. */
char *coverage_finish(Coverage *coverage);

/* --- Saving the turn being viewed as a map with a test. */

typedef struct {
    char *path;    // the map's path, in the working folder
    char *claim;   // what the test expects, in words
    char *problem; // why no test could be made; NULL on success
} KeptTest;

/* Exports the level as it was at the start, or after the latest sandbox edit, with a test whose
 * keys lead from there to the turn being viewed. The test is played, and is kept only if it passes.
 * If it fails, later starting points are tried. */
KeptTest keep_moment(Game *game, Actor *actor, BtNodeId node);
void kept_test_release(KeptTest *kept);

#endif
