/* Smoke: floor that blocks sight for a while. */
#ifndef GAME_SIM_RULES_SMOKE_H
#define GAME_SIM_RULES_SMOKE_H

#include "game/sim/world/actor.h"

void raise_smoke(World *world, Cell centre);
void revert_timed_terrain(World *world);

#endif
