/* Software prefetching. A large world does not fit in the processor's cache, but a turn reads the
 * actors in a known order, so their data can be requested early. Prefetching changes no result. */
#ifndef GAME_SIM_WORLD_PREFETCH_H
#define GAME_SIM_WORLD_PREFETCH_H

#include "game/sim/world/world.h"

/* Prefetches the next actor in the turn order. Call it when the actor at `position` starts to
 * act. */
void prefetch_after(const World *world, int position);

/* Prefetches the fields that other actors read and write. */
static inline void prefetch_bystander(const Actor *actor)
{
    __builtin_prefetch(actor);
    __builtin_prefetch(&actor->noise_volume);
    __builtin_prefetch(&actor->percepts[PERCEPT_NOISE]);
}

/* Prefetches for a loop over all slots that reads only a little of each actor. */
static inline void prefetch_for_scan(const World *world, int slot)
{
    const Actor *ahead = &world->actors.items[bt_min(slot + 16, world->actors.count - 1)];
    __builtin_prefetch(ahead);
    __builtin_prefetch(&ahead->body);
}

#endif
