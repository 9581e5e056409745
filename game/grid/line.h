/* Sight lines, from centre to centre. At each step along its longer axis, a line crosses the cell
 * nearest to it. Where it runs exactly between two, either will do. Neither rule depends on which
 * end the line starts from, or on how the map is turned. */
#ifndef GAME_GRID_LINE_H
#define GAME_GRID_LINE_H

#include "game/grid/grid.h"

/* The nearest of the eight directions from one place to another. */
int direction_towards(Cell from, Cell to);

/* Whether nothing opaque lies between two places. The answer is the same both ways. */
bool line_is_clear(const Grid *grid, Cell a, Cell b);
/* Which of two cells to take, where a line runs between them. */
typedef enum {
    LEAN_SHORT, // the one nearer the start
    LEAN_LONG,
} Lean;

/* A cell of the line, ignoring terrain. The two ends must differ. */
Cell line_leaning_cell(Cell from, Cell to, int steps, Lean lean);
/* The cell that this line crosses `steps` steps from `from`. */
Cell line_cell(const Grid *grid, Cell from, Cell to, int steps);

#endif
