/* A reload, as the world sees it. */
#ifndef GAME_SIM_RULES_RELOAD_H
#define GAME_SIM_RULES_RELOAD_H

#include "game/sim/world/species.h"
#include "game/sim/world/world.h"

/* Puts the world under a later cast, and moves every mind to its new tree. */
void world_reload(World *world, const Cast *cast);

#endif
