/* Triggered abilities. They are queued, and run after the action that set them off. */
#ifndef GAME_SIM_RULES_TRIGGERS_H
#define GAME_SIM_RULES_TRIGGERS_H

#include "game/sim/world/chain.h"

/* Queues the bearer's trigger for that occasion, and those of its statuses. `use` supplies the
 * target and the bound names. */
void trigger(World *world, const Actor *bearer, Trigger occasion, AbilityUse use);
/* Queues the `entered` trigger of each object on the cell that the actor has just entered. */
void trigger_entry(World *world, const Actor *actor);
/* Takes an actor out of the world, and keeps its slot from reuse until the chain is over. */
void depart(World *world, Actor *actor);
/* Runs the queue, and ends the chain. It may move the actors in memory. */
void settle_triggers(World *world);

#endif
