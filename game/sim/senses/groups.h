/* All of one sort of thing that an actor perceives now. */
#ifndef GAME_SIM_SENSES_GROUPS_H
#define GAME_SIM_SENSES_GROUPS_H

#include "game/sim/world/world.h"

/* In reading order, and never the actor itself. The list lasts until that group is next asked for.
 */
const Values *perceived_group(const World *world, const Actor *actor, Group group);

#endif
