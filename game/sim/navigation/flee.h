/* Running away. The fugitive weighs the refuges that it can reach before the threat does, and so
 * takes a turning that leads on over a dead end that is merely further for now. */
#ifndef GAME_SIM_NAVIGATION_FLEE_H
#define GAME_SIM_NAVIGATION_FLEE_H

#include "game/sim/navigation/walk.h"

enum {
    FLEE_HORIZON = 10,
};

Step step_away(World *world, Actor *actor, Cell threat);
/* How many steps each cell is from the threat. It lasts until the next flight. */
const Wave *threat_field(const World *world, const Actor *actor, Cell threat);

#endif
