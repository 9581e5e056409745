/* Long ways. Regions make a hopeless search fail at once, and those who want one goal share one
 * distance field. Neither changes a result. */
#ifndef GAME_SIM_NAVIGATION_LONG_PATHS_H
#define GAME_SIM_NAVIGATION_LONG_PATHS_H

#include "game/grid/path.h"
#include "game/grid/search.h"
#include "game/sim/world/cache.h"

/* True only if there is no way. It may be false all the same. */
bool is_known_hopeless(const World *world, const Actor *actor, Goal goal);
/* Likewise, between two cells that can be stood on. */
bool are_known_apart(const World *world, MoveMode mode, Cell a, Cell b);
/* Whether the turn's budget for long ways is spent, so that this one must be sought in a later
 * turn. The player never waits, and nor does one whose goal has been sought in this turn already.
 * So that none waits for ever, one slot is let off on each turn, by lot: a rotation could always
 * miss a slow walker's goes.
 */
bool must_put_off_search(const World *world, const Actor *actor, Goal goal);
/* Plans a shortest way of any length. Returns false if there is none. */
bool plan_long_path(World *world, Actor *actor, Goal goal);

#endif
