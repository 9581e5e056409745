/* Who may step where. Each gives why not, as a constant clause; or NULL. */
#ifndef GAME_SIM_NAVIGATION_STEPS_H
#define GAME_SIM_NAVIGATION_STEPS_H

#include "game/sim/world/action.h"

/* That the deed's cell is beside the doer. */
const char *check_reach(const World *world, const Actor *actor, Action action);
/* That the ground lets it step there, whoever is on it. */
const char *check_step(const World *world, const Actor *actor, Action action);
/* That whoever is there will trade places. */
const char *check_swap(const World *world, const Actor *actor, Action action);

#endif
