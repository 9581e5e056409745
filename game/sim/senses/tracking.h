/* Keeping the entities that an actor believes in up to date with what it perceives. */
#ifndef GAME_SIM_SENSES_TRACKING_H
#define GAME_SIM_SENSES_TRACKING_H

#include "game/sim/world/actor.h"

/* Brings the entities on the actor's blackboard up to date with what it perceives. */
void review_entities(World *world, Actor *actor);

#endif
