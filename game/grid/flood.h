/* Dijkstra's algorithm, out to a limit. */
#ifndef GAME_GRID_FLOOD_H
#define GAME_GRID_FLOOD_H

#include "game/grid/search.h"

/* Finds the cost from `from` to every cell that costs at most `limit`. */
void flood_fill(Search *search, const Ground *ground, Cell from, int limit);

/* Adds the neighbours of the most recently settled cell to the frontier. */
void flood_from(Search *search, Cell at, int limit);

/* Continues a search from search_start until it reaches `place`, counting each step as 1. Returns
 * the steps, or UNREACHED beyond `limit`. Every call must pass the same limit. */
int flood_steps_to(Search *search, Cell place, int limit);

#endif
