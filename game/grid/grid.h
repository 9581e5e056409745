/* A grid of cells with eight directions, over a plain array that its user owns. */
#ifndef GAME_GRID_GRID_H
#define GAME_GRID_GRID_H

#include "ai/base/numbers.h"

#include <bestiary/tools.h>

#include <stdlib.h>

/* A cell is a BtPlace, so that a blackboard can hold one. */
typedef BtPlace Cell;

typedef enum {
    DIRECTION_NORTH,
    DIRECTION_NORTHEAST,
    DIRECTION_EAST,
    DIRECTION_SOUTHEAST,
    DIRECTION_SOUTH,
    DIRECTION_SOUTHWEST,
    DIRECTION_WEST,
    DIRECTION_NORTHWEST,
} Direction;

enum {
    CELL_KINDS = 32,
    DIRECTION_COUNT = 8, // clockwise from north
};

typedef struct {
    int width, height;
    const uint8_t *cells; // row by row; kind 0 also fills everything beyond the edge
    uint32_t opaque;      // a bit for each kind that blocks sight
    uint32_t corners;     // a bit for each kind that cannot be passed diagonally
} Grid;

/* What it costs to enter each kind of cell. 0 means impassable. */
typedef struct {
    uint8_t of[CELL_KINDS];
} StepCosts;

static inline Cell cell_at(int x, int y)
{
    return (Cell){(int16_t)x, (int16_t)y};
}

static inline bool same_cell(Cell a, Cell b)
{
    return a.x == b.x && a.y == b.y;
}

/* The distance in steps, ignoring walls. */
static inline int cell_distance(Cell a, Cell b)
{
    return bt_max(abs(a.x - b.x), abs(a.y - b.y));
}

static inline Cell cell_step(Cell from, int direction)
{
    static const int across[DIRECTION_COUNT] = {0, 1, 1, 1, 0, -1, -1, -1};
    static const int down[DIRECTION_COUNT] = {-1, -1, 0, 1, 1, 1, 0, -1};
    return cell_at(from.x + across[direction], from.y + down[direction]);
}

/* `direction`, turned clockwise by a number of eighths, which may be negative. */
static inline int direction_turned(int direction, int eighths)
{
    return (direction + eighths) & (DIRECTION_COUNT - 1);
}

static inline int direction_reversed(int direction)
{
    return direction_turned(direction, DIRECTION_COUNT / 2);
}

/* Returns direction `number` in order of increasing angle from `ahead`. Number 0 is `ahead`. */
static inline int direction_fanned(int ahead, int number)
{
    return direction_turned(ahead, number % 2 == 0 ? number / 2 : -(number + 1) / 2);
}

static inline bool grid_contains(const Grid *grid, Cell place)
{
    return (unsigned)place.x < (unsigned)grid->width && (unsigned)place.y < (unsigned)grid->height;
}

static inline int grid_index(const Grid *grid, Cell place)
{
    return place.y * grid->width + place.x;
}

static inline int grid_kind(const Grid *grid, Cell place)
{
    return grid_contains(grid, place) ? grid->cells[grid_index(grid, place)] : 0;
}

static inline bool grid_is(const Grid *grid, uint32_t kinds, Cell place)
{
    return (kinds >> grid_kind(grid, place)) & 1;
}

static inline bool grid_is_on_border(const Grid *grid, Cell place)
{
    return place.x == 0 || place.y == 0 || place.x == grid->width - 1 ||
           place.y == grid->height - 1;
}

/* Whether two cells are adjacent with no corner between them. Movement, attacks and pathfinding all
 * use this rule. */
static inline bool cells_are_beside(const Grid *grid, Cell a, Cell b)
{
    if (cell_distance(a, b) != 1)
        return false;
    return a.x == b.x || a.y == b.y ||
           !(grid_is(grid, grid->corners, (Cell){a.x, b.y}) ||
             grid_is(grid, grid->corners, (Cell){b.x, a.y}));
}

#endif
