/* How long a walk is, with nobody in the way. A pick asks this of hundreds of cells, so the flood
 * from one end is kept, and spreads only as far as it is asked. */
#ifndef GAME_SIM_NAVIGATION_STEP_COUNTS_H
#define GAME_SIM_NAVIGATION_STEP_COUNTS_H

#include "game/sim/world/world.h"

enum {
    LONGEST_COUNTED_WALK = 64,
};

/* The fewest steps, over the ground that the actor can cross; or UNREACHED. A door that it can open
 * is one step like any other. */
int count_steps(const World *world, const Actor *actor, Cell from, Cell to);

#endif
