/* A grid as one kind of traveller finds it: a walker who opens doors, say, or a sound. */
#ifndef GAME_GRID_GROUND_H
#define GAME_GRID_GROUND_H

#include "game/grid/bitmap.h"

typedef struct {
    BtGrid grid;
    BtCosts costs;
    // The same again in bits, for waves.
    BtBitmap easy;    // costs 1
    BtBitmap slow;    // costs more
    BtBitmap rounded; // is no corner
    uint8_t *exits;   // for each cell, what bt_exits gave; 0 until it is asked
} BtGround;

/* The grid's cells must outlive it. */
BtGround bt_ground_create(BtGrid grid, BtCosts costs);
void bt_ground_release(BtGround *ground);
/* Call it after changing one of the grid's cells. */
void bt_ground_update(BtGround *ground, BtPlace place);

/* What it costs to enter a cell; 0 if it cannot be entered. */
static inline int bt_ground_cost(const BtGround *ground, BtPlace place)
{
    return ground->costs.of[bt_grid_kind(&ground->grid, place)];
}

unsigned bt_find_exits(const BtGround *ground, BtPlace place);

/* A bit for each direction in which a step can be taken from `place`, which is on the grid. */
static inline unsigned bt_exits(const BtGround *ground, BtPlace place)
{
    const unsigned known = ground->exits[bt_grid_index(&ground->grid, place)];
    return known ? known : bt_find_exits(ground, place);
}

#endif
