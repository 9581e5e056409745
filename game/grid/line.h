/* Sight lines, from cell centre to cell centre. At each step along its longer axis, a line crosses
 * the nearest cell. Where the line runs exactly between two cells, only one of them must be clear.
 * Neither rule depends on which end the line starts from, or on how the map is rotated. */
#ifndef GAME_GRID_LINE_H
#define GAME_GRID_LINE_H

#include "game/grid/grid.h"

/* The nearest of the eight directions from one place to another. */
int direction_towards(Cell from, Cell to);

/* Whether nothing opaque lies between two places. The answer is the same both ways. */
bool line_is_clear(const Grid *grid, Cell a, Cell b);
/* Which of two cells to take, where a line runs between them. */
typedef enum {
    LEAN_SHORT, // the cell that is nearer to the line's start
    LEAN_LONG,
} Lean;

/* The line's cell at `steps` steps from `from`, ignoring terrain. The two ends must differ. */
Cell line_leaning_cell(Cell from, Cell to, int steps, Lean lean);
/* The line's cell at `steps` steps from `from`. Between two cells, it prefers a clear one. */
Cell line_cell(const Grid *grid, Cell from, Cell to, int steps);

#endif
