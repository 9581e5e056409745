/* A* on whole rows of cells at a time, as the bits of one word. Each sweep runs down the rows from
 * one end to the other, and allows the way one more step than the last did. So a way that is nearly
 * straight costs little more than reading its rows. */
#ifndef GAME_GRID_SWEEP_H
#define GAME_GRID_SWEEP_H

#include "game/grid/search.h"

enum {
    SWEEP_LIMIT = ROW_BITS - 1, // no way of this many steps is wider than a word
};

/* The fewest steps between two cells of the grid, over its easy cells and past any corner; or
 * UNREACHED if that is more than `limit`. The two ends may be cells of any kind. */
int sweep_steps(const Ground *ground, Cell a, Cell b, int limit);

#endif
