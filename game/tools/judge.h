/* Map tests: checking a game against its expectations, measuring coverage, and making new tests. */
#ifndef GAME_TOOLS_JUDGE_H
#define GAME_TOOLS_JUDGE_H

#include "game/content/expectation.h"
#include "game/session/game.h"
#include "game/timeline/timeline.h"

/* Whether the expectation's conditions hold on the turn being viewed, ignoring its timing. The
 * reason is appended to `evidence`, unless that is NULL. */
bool claim_holds(Game *game, const Expectation *claim, BtText *evidence);

/* Like claim_holds, but for `actor`, whether or not the expectation names it. */
bool claim_holds_for(Game *game, const Expectation *claim, Actor *actor);

/* Returns a copy of `game` with a new timeline that plays `map`. Everything else is shared with
 * `game`, so destroy only the copy's timeline. */
Game side_game(const Game *game, Map *map, const Cast *cast, uint64_t seed);
uint64_t first_seed_of(const MapTest *test);

/* Plays a test of the game's map. Returns NULL if it passes; otherwise the first expectation to
 * fail, with the game left at that turn. */
const Expectation *play_test(Game *game, const MapTest *test);

/* --- Test coverage. A node is counted once, however many trees include its file. */

typedef struct Coverage Coverage;

Coverage *coverage_create(void);
/* The next four functions do nothing with a NULL coverage. */
/* Prepares for the game's trees. The nodes that run are then recorded by the listener. */
void coverage_watch(Coverage *coverage, const Game *game);
const Listener *coverage_listener(const Coverage *coverage);
/* These two pass the recorded coverage from one process to another. coverage_import returns a
 * pointer just past the bytes that it read. */
void coverage_export(const Coverage *coverage, BtText *out);
const char *coverage_import(Coverage *coverage, const char *bytes);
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
