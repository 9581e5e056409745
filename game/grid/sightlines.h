/* A fast line_is_clear for the short lines that the senses test constantly. One read fetches the
 * opaque cells of an 8 by 8 patch, and a table says which of them a line crosses. */
#ifndef GAME_GRID_SIGHTLINES_H
#define GAME_GRID_SIGHTLINES_H

#include "game/grid/line.h"

#include <string.h>

enum {
    PATCH_SIDE = 8,
    SHORT_LINE = PATCH_SIDE + 1, // the two end cells need not fit in the patch
};

/* The cells that a line crosses, as bits of an 8 by 8 patch. An offset is the difference between
 * two indices into the grid's cells. */
typedef struct {
    uint64_t crossed;
    uint64_t forks; // the upper or left cell of each pair that the line runs between
    int corner;     // the offset from the line's start to the 8x8 patch's top left cell
    int twin;       // the offset from a cell in `forks` to the other cell of its pair
} LineShape;

typedef struct {
    Grid grid;
    // One byte for each cell. Bit n, from 0 to 7, is set if the cell n rows below it is opaque.
    uint8_t *columns;
    LineShape shapes[2 * SHORT_LINE + 1]
                    [2 * SHORT_LINE + 1]; // indexed by the steps down and across
} Sightlines;

/* The grid's cells must outlive the Sightlines. */
Sightlines *sightlines_create(Grid grid);
void sightlines_destroy(Sightlines *lines);
/* Call this after changing one of the grid's cells. */
void sightlines_update(Sightlines *lines, Cell place);

static inline uint64_t patch_at(const uint8_t *columns)
{
    uint64_t patch;
    memcpy(&patch, columns, sizeof patch);
    return patch;
}

/* Gives the same answer as line_is_clear. */
static inline bool sightline_is_clear(const Sightlines *lines, Cell a, Cell b)
{
    const Grid *grid = &lines->grid;
    if (cell_distance(a, b) > SHORT_LINE || !grid_contains(grid, a) || !grid_contains(grid, b))
        return line_is_clear(grid, a, b);
    const LineShape *shape = &lines->shapes[b.y - a.y + SHORT_LINE][b.x - a.x + SHORT_LINE];
    const uint8_t *corner = &lines->columns[grid_index(grid, a) + shape->corner];
    return !(patch_at(corner) & (shape->crossed | (shape->forks & patch_at(corner + shape->twin))));
}

#endif
