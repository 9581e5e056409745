#include "game/grid/line.h"

static int sign(int number)
{
    return (number > 0) - (number < 0);
}

int direction_towards(Cell from, Cell to)
{
    static const int directions[3][3] = {{7, 0, 1}, {6, 0, 2}, {5, 4, 3}};
    const int across = to.x - from.x;
    const int down = to.y - from.y;
    // 5/12 is close to the tangent of a sixteenth of a turn.
    const int x = 12 * abs(across) > 5 * abs(down) ? sign(across) : 0;
    const int y = 12 * abs(down) > 5 * abs(across) ? sign(down) : 0;
    return directions[y + 1][x + 1];
}

/* whole * part / length, rounded to the nearest. `lean` breaks ties. */
static int portion(int whole, int part, int length, Lean lean)
{
    return sign(whole) *
           (int)((2LL * abs(whole) * part + length - (lean == LEAN_SHORT)) / (2LL * length));
}

Cell line_leaning_cell(Cell from, Cell to, int steps, Lean lean)
{
    const int length = cell_distance(from, to);
    return cell_at(from.x + portion(to.x - from.x, steps, length, lean),
                   from.y + portion(to.y - from.y, steps, length, lean));
}

Cell line_cell(const Grid *grid, Cell from, Cell to, int steps)
{
    if (same_cell(from, to))
        return from;
    const Cell cell = line_leaning_cell(from, to, steps, LEAN_SHORT);
    return grid_is(grid, grid->opaque, cell) ? line_leaning_cell(from, to, steps, LEAN_LONG) : cell;
}

bool line_is_clear(const Grid *grid, Cell a, Cell b)
{
    if (!grid_contains(grid, a) || !grid_contains(grid, b))
        return false;
    // Visits the same cells as line_cell, without division.
    const int across = b.x - a.x;
    const int down = b.y - a.y;
    const bool is_flat = abs(across) >= abs(down);
    const int length = is_flat ? abs(across) : abs(down);
    const int drift = is_flat ? abs(down) : abs(across);
    const int forward = is_flat ? sign(across) : sign(down) * grid->width;
    const int sideways = is_flat ? sign(down) * grid->width : sign(across);

    const uint8_t *cell = grid->cells + grid_index(grid, a);
    int offset = 0; // from the cell's centre to the line; one cell is 2 * length
    uint32_t blocked = 0;
    // The loop is branch-free, which is faster than stopping at the first wall.
    for (int step = 1; step < length; step++) {
        offset += 2 * drift;
        const int turns = -(offset > length);
        cell += forward + (sideways & turns);
        offset -= 2 * length & turns;
        const int other = sideways & -(offset == length);
        blocked |= grid->opaque >> cell[0] & grid->opaque >> cell[other];
    }
    return !(blocked & 1);
}
