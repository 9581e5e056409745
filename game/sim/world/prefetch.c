#include "game/sim/world/prefetch.h"

#include <stdatomic.h>

enum {
    CACHE_LINE = 64,
    // Slots run in reading order, so those up to this far on are near enough to be seen or to hear.
    NEIGHBOUR_SLOTS = 400,
};

static void prefetch(const void *start, size_t size)
{
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
    atomic_signal_fence(memory_order_acq_rel); // or gcc finds that it does nothing, and drops it
}

/* All that its own go reads. */
static void prefetch_doer(const World *world, int slot)
{
    const size_t mind_size = world->cast->mind_size;
    prefetch(&world->actors.items[slot], offsetof(Actor, carried));
    prefetch(world->minds + (size_t)slot * mind_size, mind_size < 1024 ? mind_size : 1024);
}

/* What others read of it, and its share of the ground. */
static void prefetch_neighbour(const World *world, int slot)
{
    const Actor *actor = &world->actors.items[slot];
    prefetch(actor, offsetof(Actor, plan));
    prefetch(&actor->percepts[PERCEPT_NOISE], sizeof(BtBelief));

    const Scratch *scratch = world->scratch;
    const size_t cells = (size_t)level_size(world_level(world));
    const size_t share = cells / (size_t)world->actors.count;
    const size_t first = cells * (size_t)slot / (size_t)world->actors.count;
    prefetch(&scratch->occupants[first], share * sizeof(Occupant));
    prefetch(&scratch->sightlines->columns[first], share);
    prefetch(&scratch->grid.cells[first], share);
}

void prefetch_after(const World *world, int slot)
{
    if (world->actors.count <= CROWD)
        return;
    if (slot + 1 < world->actors.count)
        prefetch_doer(world, slot + 1);
    if (slot + NEIGHBOUR_SLOTS < world->actors.count)
        prefetch_neighbour(world, slot + NEIGHBOUR_SLOTS);
}
