/* A grid with the movement costs of one kind of traveller, such as a door opener or a sound. */
#ifndef GAME_GRID_GROUND_H
#define GAME_GRID_GROUND_H

#include "game/grid/bitmap.h"

typedef struct {
    Grid grid;
    StepCosts costs;
    // The same terrain as bitmaps, for wave.h and sweep.h.
    Bitmap easy;    // the cells that cost 1
    Bitmap slow;    // the cells that cost more than 1
    Bitmap rounded; // the cells that do not block a diagonal step past them
    Bitmap easy_transposed;
    uint8_t *exits; // cached results of ground_exits; 0 until computed
} Ground;

/* The grid's cells must outlive the Ground. */
Ground ground_create(Grid grid, StepCosts costs);
void ground_release(Ground *ground);
/* Call this after changing one of the grid's cells. */
void ground_update(Ground *ground, Cell place);

/* What it costs to enter a cell; 0 if it cannot be entered. */
static inline int ground_cost(const Ground *ground, Cell place)
{
    return ground->costs.of[grid_kind(&ground->grid, place)];
}

unsigned ground_find_exits(const Ground *ground, Cell place);

/* A bit for each direction in which a step can be taken from `place`, which is on the grid. */
static inline unsigned ground_exits(const Ground *ground, Cell place)
{
    const unsigned known = ground->exits[grid_index(&ground->grid, place)];
    return known ? known : ground_find_exits(ground, place);
}

#endif
