/* Finds the nearest cell that passes a test. The test is expensive, since it traces a sight line,
 * so it is run on as few cells as possible. */
#ifndef GAME_SIM_SENSES_NEAREST_H
#define GAME_SIM_SENSES_NEAREST_H

#include "game/grid/grid.h"
#include "game/sim/world/actor.h"
#include "game/sim/world/candidates.h"
#include "game/sim/world/world.h"

typedef bool CellTest(const World *world, const Actor *actor, Cell cell);

/* The candidates are relative to the position of `actor`. Returns false if none passes the test. */
bool find_nearest(const Candidates *candidates, CellTest *passes, const World *world,
                  const Actor *actor, Cell *found);

/* The state of a search of the whole level for the nearest cell, with no CellTest. Set `from` and
 * zero the rest. */
typedef struct {
    Cell from;
    Cell cell; // the nearest so far
    bool is_found;
} NearestCell;

/* Whether `cell` is nearer than the best so far. */
bool is_nearer(const NearestCell *nearest, Cell cell);

/* Updates `nearest` if `index` has a cell that is nearer than the best so far. */
void seek_nearest(NearestCell *nearest, const Bitmap *index, bool may_be_own_cell);

#endif
