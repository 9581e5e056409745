/* Picking the nearest of some cells that passes a test. The test is the dear part, as it draws a
 * sight line, so it is made for as few as can be. */
#ifndef GAME_SIM_SENSES_NEAREST_H
#define GAME_SIM_SENSES_NEAREST_H

#include "game/grid/grid.h"
#include "game/sim/world/actor.h"
#include "game/sim/world/candidates.h"
#include "game/sim/world/world.h"

typedef bool CellTest(const World *world, const Actor *actor, Cell cell);

/* The candidates are about `actor`. Returns false if none passes. */
bool find_nearest(const Candidates *candidates, CellTest *passes, const World *world,
                  const Actor *actor, Cell *found);

/* A search over the whole level, with no test. All after `from` starts as 0. */
typedef struct {
    Cell from;
    Cell cell; // the nearest so far
    bool is_found;
} NearestCell;

/* Takes the nearest cell of `index`, if that is nearer than any so far. */
void seek_nearest(NearestCell *nearest, const Bitmap *index, bool may_be_own_cell);

#endif
