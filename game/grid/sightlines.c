#include "game/grid/sightlines.h"

#include "ai/base/memory.h"

static LineShape shape_of(const Grid *grid, Cell end)
{
    const Cell start = {0, 0};
    const int length = cell_distance(start, end);
    Cell corner = length > 1 ? line_leaning_cell(start, end, 1, LEAN_SHORT) : start;
    for (int step = 1; step < length; step++) {
        const Cell cell = line_leaning_cell(start, end, step, LEAN_SHORT);
        const Cell twin = line_leaning_cell(start, end, step, LEAN_LONG);
        corner = cell_at(bt_min(corner.x, bt_min(cell.x, twin.x)),
                         bt_min(corner.y, bt_min(cell.y, twin.y)));
    }
    uint8_t crossed[PATCH_SIDE] = {0};
    uint8_t forks[PATCH_SIDE] = {0};
    for (int step = 1; step < length; step++) {
        const Cell cell = line_leaning_cell(start, end, step, LEAN_SHORT);
        const Cell twin = line_leaning_cell(start, end, step, LEAN_LONG);
        uint8_t *patch = same_cell(cell, twin) ? crossed : forks;
        const int row = bt_min(cell.y, twin.y) - corner.y;
        patch[bt_min(cell.x, twin.x) - corner.x] |= (uint8_t)(1U << row);
    }
    return (LineShape){patch_at(crossed), patch_at(forks), grid_index(grid, corner),
                       .twin = abs(end.x) >= abs(end.y) ? grid->width : 1};
}

/* Computes a cell's byte in `columns`. The byte of the cell below must be up to date already. */
static void note_column(Sightlines *lines, int index)
{
    const Grid *grid = &lines->grid;
    const unsigned below = lines->columns[index + grid->width];
    lines->columns[index] = (uint8_t)(below << 1 | (grid->opaque >> grid->cells[index] & 1));
}

Sightlines *sightlines_create(Grid grid)
{
    Sightlines *lines = bt_allocate(1, sizeof *lines);
    lines->grid = grid;
    // The padding lets a patch extend past the last cell and the last row.
    lines->columns = bt_allocate(grid.width * (grid.height + 1) + PATCH_SIDE, 1);
    for (int index = grid.width * grid.height - 1; index >= 0; index--)
        note_column(lines, index);
    for (int down = -SHORT_LINE; down <= SHORT_LINE; down++) {
        for (int across = -SHORT_LINE; across <= SHORT_LINE; across++)
            lines->shapes[down + SHORT_LINE][across + SHORT_LINE] =
                shape_of(&grid, cell_at(across, down));
    }
    return lines;
}

void sightlines_destroy(Sightlines *lines)
{
    free(lines->columns);
    free(lines);
}

void sightlines_update(Sightlines *lines, Cell place)
{
    for (int y = place.y; y >= 0 && y > place.y - PATCH_SIDE; y--)
        note_column(lines, grid_index(&lines->grid, cell_at(place.x, y)));
}
