/* Picking the nearest of some cells that passes a test. The test is the dear part, as it draws a
 * sight line, so it is made for as few as can be. */
#ifndef GAME_SIM_SENSES_NEAREST_H
#define GAME_SIM_SENSES_NEAREST_H

#include "game/grid/grid.h"
#include "game/sim/world/actor.h"
#include "game/sim/world/candidates.h"
#include "game/sim/world/world.h"

typedef bool CellTest(const World *world, const Actor *actor, Cell cell);

/* The candidates are about `actor`. Gives false if none passes. */
bool find_nearest(const Candidates *candidates, CellTest *passes, const World *world,
                  const Actor *actor, Cell *found);

/* The same among all the cells of an index, however far. */
bool find_nearest_on_level(const Bitmap *index, CellTest *passes, const World *world,
                           const Actor *actor, Cell *found);

#endif
