/* A crowd is far larger than the processor's cache, and a turn goes through it in order. So what
 * will be wanted is asked for early, rather than waited for. It changes no result. */
#ifndef GAME_SIM_WORLD_PREFETCH_H
#define GAME_SIM_WORLD_PREFETCH_H

#include "game/sim/world/world.h"

/* Call it as the activation of the actor at that position of the turn order begins. */
void prefetch_after(const World *world, int position);

/* What others read and write of it. */
static inline void prefetch_bystander(const Actor *actor)
{
    __builtin_prefetch(actor);
    __builtin_prefetch(&actor->noise_volume);
    __builtin_prefetch(&actor->percepts[PERCEPT_NOISE]);
}

/* For a loop that only glances at each slot. */
static inline void prefetch_for_scan(const World *world, int slot)
{
    const Actor *ahead = &world->actors.items[bt_min(slot + 16, world->actors.count - 1)];
    __builtin_prefetch(ahead);
    __builtin_prefetch(&ahead->body);
}

#endif
