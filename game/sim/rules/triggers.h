/* Abilities that happen by themselves. They queue, and run once the action that set them off is
 * over. */
#ifndef GAME_SIM_RULES_TRIGGERS_H
#define GAME_SIM_RULES_TRIGGERS_H

#include "game/sim/world/chain.h"

/* Queues the bearer's own trigger for that occasion, and those of its statuses. `use` gives the
 * target and what is bound. */
void trigger(World *world, const Actor *bearer, Trigger occasion, AbilityUse use);
/* Queues the `entered` of each object on the cell to which the actor has just come. */
void trigger_entry(World *world, const Actor *actor);
/* Takes an actor out of the world, and keeps its slot from reuse until the chain is over. */
void depart(World *world, Actor *actor);
/* Runs the queue, and ends the chain. It may move the actors in memory. */
void settle_triggers(World *world);

#endif
