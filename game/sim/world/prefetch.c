#include "game/sim/world/prefetch.h"

#include <stdatomic.h>

enum {
    CACHE_LINE = 64,
    CACHED_ACTORS = 1000,  // this many actors fit in the processor's cache
    MOST_OF_A_MIND = 1024, // the most bytes of an actor's tree state to prefetch
};

static void prefetch(const void *start, size_t size)
{
#pragma GCC unroll 16
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
    // Without this fence, gcc removes the whole loop as useless.
    atomic_signal_fence(memory_order_acq_rel);
}

void prefetch_after(const World *world, int position)
{
    const int count = world->cache->turn_order.count;
    if (count <= CACHED_ACTORS || position + 1 == count)
        return;
    const int slot = world->cache->turn_order.items[position + 1].slot;
    const size_t mind_size = world->cast->mind_size;
    prefetch(&world->actors.items[slot], offsetof(Actor, carried));
    prefetch(world->minds + (size_t)slot * mind_size,
             mind_size < MOST_OF_A_MIND ? mind_size : MOST_OF_A_MIND);
}
