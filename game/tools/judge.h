/* Checks a game against a map's expectations. */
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

#endif
