/* Dijkstra's algorithm, out to a limit. */
#ifndef GAME_GRID_FLOOD_H
#define GAME_GRID_FLOOD_H

#include "game/grid/search.h"

/* Finds the cost from `from` to every cell that costs at most `limit`. */
void flood_fill(Search *search, const Ground *ground, Cell from, int limit);

/* Offers the neighbours of the cell that was settled last. */
void flood_from(Search *search, Cell at, int limit);

/* Goes on with a search from search_start, counting every step as 1, until it gets to `place`.
 * Returns the steps, or UNREACHED if they are more than `limit`, which must be the same each
 * time. */
int flood_steps_to(Search *search, Cell place, int limit);

#endif
