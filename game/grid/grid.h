/* A grid of cells with eight directions, over a plain array that the host owns. */
#ifndef GAME_GRID_GRID_H
#define GAME_GRID_GRID_H

#include "ai/base/numbers.h"

#include <bestiary/ai.h>

#include <stdlib.h>

enum {
    BT_CELL_KINDS = 32,
    BT_DIRECTIONS = 8, // clockwise from north
};

typedef struct {
    int width, height;
    const uint8_t *cells; // row by row; kind 0 also fills everything beyond the edge
    uint32_t opaque;      // a bit for each kind that blocks sight
    uint32_t corners;     // a bit for each kind that cannot be passed diagonally
} BtGrid;

/* What it costs to enter each kind of cell. 0 bars the way. */
typedef struct {
    uint8_t of[BT_CELL_KINDS];
} BtCosts;

static inline BtPlace bt_place_at(int x, int y)
{
    return (BtPlace){(int16_t)x, (int16_t)y};
}

static inline bool bt_same_place(BtPlace a, BtPlace b)
{
    return a.x == b.x && a.y == b.y;
}

/* In steps, as the crow flies. */
static inline int bt_distance(BtPlace a, BtPlace b)
{
    return bt_max(abs(a.x - b.x), abs(a.y - b.y));
}

static inline BtPlace bt_step(BtPlace from, int direction)
{
    static const int across[BT_DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};
    static const int down[BT_DIRECTIONS] = {-1, -1, 0, 1, 1, 1, 0, -1};
    return bt_place_at(from.x + across[direction], from.y + down[direction]);
}

/* `direction`, turned clockwise by a number of eighths, which may be negative. */
static inline int bt_turned(int direction, int eighths)
{
    return (direction + eighths) & (BT_DIRECTIONS - 1);
}

static inline int bt_reversed(int direction)
{
    return bt_turned(direction, BT_DIRECTIONS / 2);
}

/* The directions in order of how far they turn from `ahead`, which is number 0. */
static inline int bt_fanned(int ahead, int number)
{
    return bt_turned(ahead, number % 2 == 0 ? number / 2 : -(number + 1) / 2);
}

static inline bool bt_grid_contains(const BtGrid *grid, BtPlace place)
{
    return (unsigned)place.x < (unsigned)grid->width && (unsigned)place.y < (unsigned)grid->height;
}

static inline int bt_grid_index(const BtGrid *grid, BtPlace place)
{
    return place.y * grid->width + place.x;
}

static inline int bt_grid_kind(const BtGrid *grid, BtPlace place)
{
    return bt_grid_contains(grid, place) ? grid->cells[bt_grid_index(grid, place)] : 0;
}

static inline bool bt_grid_is(const BtGrid *grid, uint32_t kinds, BtPlace place)
{
    return (kinds >> bt_grid_kind(grid, place)) & 1;
}

/* One step apart, with no corner between. Moving, striking and planning all go by this. */
static inline bool bt_are_beside(const BtGrid *grid, BtPlace a, BtPlace b)
{
    if (bt_distance(a, b) != 1)
        return false;
    return a.x == b.x || a.y == b.y ||
           !(bt_grid_is(grid, grid->corners, (BtPlace){a.x, b.y}) ||
             bt_grid_is(grid, grid->corners, (BtPlace){b.x, a.y}));
}

/* The nearest of the eight directions from one place to another. */
int bt_direction(BtPlace from, BtPlace to);

/* Whether nothing opaque lies between two places. The answer is the same both ways. */
bool bt_line_is_clear(const BtGrid *grid, BtPlace a, BtPlace b);
/* The cell that this line crosses `steps` steps from `from`. */
BtPlace bt_line_cell(const BtGrid *grid, BtPlace from, BtPlace to, int steps);

#endif
