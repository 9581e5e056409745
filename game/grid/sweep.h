/* Bit-parallel A*: a row of cells is one 64-bit word. Each sweep runs over the rows between the two
 * ends, and allows one more step than the previous sweep. A nearly straight path therefore costs
 * little more than reading its rows. */
#ifndef GAME_GRID_SWEEP_H
#define GAME_GRID_SWEEP_H

#include "game/grid/search.h"

enum {
    SWEEP_LIMIT = ROW_BITS - 1, // no path of this many steps is wider than a word
};

/* The fewest steps between two cells through cells that cost 1, ignoring corners; or UNREACHED if
 * that exceeds `limit`. The two ends may be cells of any kind. */
int sweep_steps(const Ground *ground, Cell a, Cell b, int limit);

#endif
