/* Finding things on the map that the player remembers. */
#ifndef GAME_SIM_NAVIGATION_EXPLORE_H
#define GAME_SIM_NAVIGATION_EXPLORE_H

#include "game/sim/world/actor.h"

typedef enum {
    SOUGHT_UNSEEN,
    SOUGHT_STAIRS_UP,
    SOUGHT_STAIRS_DOWN,
    SOUGHT_ITEM, // that is nobody's property, and that it has room for
} Sought;

/* The nearest such place that the player can walk to, over ground that they have seen. */
bool find_on_map(const World *world, const Actor *actor, Sought sought, Cell *found);

#endif
