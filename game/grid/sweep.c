#include "game/grid/sweep.h"

enum {
    // Leaves room above the start: a path may go past either end's row by half its slack (see
    // Sweep).
    START_ROW = SWEEP_LIMIT / 2 + 1,
    SWEEP_ROWS = SWEEP_LIMIT + 2 * START_ROW + 1,
    KEPT_SWEEPS = 3,
};

/* A path's slack is its number of steps minus the number of rows from its start to its end. A step
 * towards the end's row adds no slack, a step along a row adds 1, and a step away adds 2. */
typedef struct {
    const Bitmap *easy;
    Cell corner; // where row 0 begins
    int end_row;
    uint64_t open[SWEEP_ROWS];
    // For each recent slack value, the cells that can be reached with at most that slack.
    uint64_t reached[KEPT_SWEEPS][SWEEP_ROWS];
} Sweep;

static uint64_t widened(uint64_t cells)
{
    return cells | cells << 1 | cells >> 1;
}

/* Adds a row above the start or below the end, with no cells reached yet. */
static void add_row(Sweep *sweep, int row)
{
    const int y = sweep->corner.y + row;
    const bool is_on_grid = y >= 0 && y < sweep->easy->height;
    sweep->open[row] = is_on_grid ? bitmap_row(sweep->easy, cell_at(sweep->corner.x, y)) : 0;
    for (int i = 0; i < KEPT_SWEEPS; i++)
        sweep->reached[i][row] = 0;
}

/* With no slack, every step is to the next row. Returns the cells reached in the end's row. */
static uint64_t sweep_straight(Sweep *sweep, uint64_t start, uint64_t end)
{
    const int rows = sweep->end_row - START_ROW + 1;
    bitmap_rows(sweep->easy, cell_at(sweep->corner.x, sweep->corner.y + START_ROW), rows,
                &sweep->open[START_ROW]);
    sweep->open[START_ROW] |= start;
    sweep->open[sweep->end_row] |= end;
    uint64_t front = start;
    sweep->reached[KEPT_SWEEPS - 1][START_ROW] = 0;
    sweep->reached[0][START_ROW] = start;
    for (int row = START_ROW + 1; row <= sweep->end_row; row++) {
        front = widened(front) & sweep->open[row];
        sweep->reached[0][row] = front;
        sweep->reached[KEPT_SWEEPS - 1][row] = 0;
    }
    return front;
}

/* Sweeps from `row` until just before the end's row. Returns the cells reached in the last row. */
static uint64_t sweep_in(Sweep *sweep, int slack, int row, int inwards)
{
    uint64_t *reached = sweep->reached[slack % KEPT_SWEEPS];
    const uint64_t *with_one_less = sweep->reached[(slack + KEPT_SWEEPS - 1) % KEPT_SWEEPS];
    const uint64_t *with_two_less = sweep->reached[(slack + KEPT_SWEEPS - 2) % KEPT_SWEEPS];
    uint64_t front = 0;
    for (; row != sweep->end_row; row += inwards) {
        front =
            widened(front | with_one_less[row] | with_two_less[row + inwards]) & sweep->open[row];
        reached[row] = front;
    }
    return front;
}

/* Returns the cells reached in the end's row. */
static uint64_t sweep_with_slack(Sweep *sweep, int slack)
{
    const int end_row = sweep->end_row;
    const int top = START_ROW - slack / 2;
    const int bottom = end_row + slack / 2;
    if (slack % 2 == 0) {
        add_row(sweep, top);
        add_row(sweep, bottom);
    }
    const uint64_t nearby = sweep_in(sweep, slack, top, 1) | sweep_in(sweep, slack, bottom, -1) |
                            sweep->reached[(slack - 1) % KEPT_SWEEPS][end_row];
    uint64_t *reached = &sweep->reached[slack % KEPT_SWEEPS][end_row];
    *reached = widened(nearby) & sweep->open[end_row];
    return *reached;
}

/* `end` must be below `start`, and their horizontal distance must not exceed the vertical one. */
static int sweep_down(const Bitmap *easy, Cell start, Cell end, int limit)
{
    const int distance = end.y - start.y;
    Sweep sweep; // left uninitialized for speed
    sweep.easy = easy;
    sweep.corner = cell_at((start.x + end.x + 1) / 2 - ROW_BITS / 2, start.y - START_ROW);
    sweep.end_row = START_ROW + distance;
    const uint64_t end_bit = UINT64_C(1) << (end.x - sweep.corner.x);
    if (sweep_straight(&sweep, UINT64_C(1) << (start.x - sweep.corner.x), end_bit) & end_bit)
        return distance;
    for (int slack = 1; distance + slack <= limit; slack++) {
        if (sweep_with_slack(&sweep, slack) & end_bit)
            return distance + slack;
    }
    return UNREACHED;
}

int sweep_steps(const Ground *ground, Cell a, Cell b, int limit)
{
    assert(limit <= SWEEP_LIMIT && grid_contains(&ground->grid, a) &&
           grid_contains(&ground->grid, b));
    if (cell_distance(a, b) > limit)
        return UNREACHED;
    const Bitmap *easy = &ground->easy;
    if (abs(a.x - b.x) > abs(a.y - b.y)) {
        easy = &ground->easy_transposed;
        a = cell_at(a.y, a.x);
        b = cell_at(b.y, b.x);
    }
    return a.y < b.y ? sweep_down(easy, a, b, limit) : sweep_down(easy, b, a, limit);
}
