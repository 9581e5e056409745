/* Long-distance pathfinding. Connected regions make a hopeless search fail at once, and creatures
 * with the same goal share one distance field. Neither changes any result. */
#ifndef GAME_SIM_NAVIGATION_LONG_PATHS_H
#define GAME_SIM_NAVIGATION_LONG_PATHS_H

#include "game/grid/path.h"
#include "game/grid/search.h"
#include "game/sim/world/cache.h"

/* True means that there is no path. False does not prove that there is one. */
bool is_known_hopeless(const World *world, const Actor *actor, Goal goal);
/* Like is_known_hopeless, between two walkable cells. */
bool are_known_apart(const World *world, MoveMode mode, Cell a, Cell b);
/* Whether this search must wait for a later turn because the turn's budget is spent. The player
 * never waits, nor does a creature whose goal has already been searched this turn. One random slot
 * is exempt each turn, so that nobody waits forever; a fixed rotation could always miss a slow
 * creature. */
bool must_put_off_search(const World *world, const Actor *actor, Goal goal);
/* Plans a shortest path of any length. Returns false if there is none. */
bool plan_long_path(World *world, Actor *actor, Goal goal);

#endif
