/* Dijkstra's algorithm, out to a limit. */
#ifndef GAME_GRID_FLOOD_H
#define GAME_GRID_FLOOD_H

#include "game/grid/search.h"

/* Finds the cost from `from` to every cell that costs at most `limit`. */
void flood_fill(Search *search, const Ground *ground, Cell from, int limit);

/* Offers the neighbours of the cell that was settled last. */
void flood_from(Search *search, Cell at, int limit);

#endif
