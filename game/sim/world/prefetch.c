#include "game/sim/world/prefetch.h"

#include <stdatomic.h>

enum {
    CACHE_LINE = 64,
    CACHED_ACTORS = 1000,  // a world with no more actors than this fits in the cache
    MOST_OF_A_MIND = 1024, // bytes
    SURROUNDINGS = 4,      // cells, each way
    LARGEST_SHARE = 64,    // the most cells per actor at which a level counts as crowded
    // Slots follow the map's reading order. So actors up to this many slots ahead may be near
    // enough to see or hear the current actor.
    NEIGHBOUR_SLOTS = 400,
};

static void prefetch(const void *start, size_t size)
{
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
    // Without this fence, gcc removes the whole loop as useless.
    atomic_signal_fence(memory_order_acq_rel);
}

/* Prefetches `count` consecutive cells, starting at index `first`. */
static void prefetch_cells(const WorldCache *cache, size_t first, size_t count)
{
    prefetch(&cache->occupants[first], count * sizeof(Occupant));
    prefetch(&cache->sightlines->columns[first], count);
    prefetch(&cache->grid.cells[first], count);
}

/* Prefetches what the actor's own activation reads first. */
static void prefetch_doer(const World *world, int slot)
{
    const Actor *actor = &world->actors.items[slot];
    const size_t mind_size = world->cast->mind_size;
    prefetch(actor, offsetof(Actor, carried));
    prefetch(world->minds + (size_t)slot * mind_size,
             mind_size < MOST_OF_A_MIND ? mind_size : MOST_OF_A_MIND);
    const Grid *grid = world_grid(world);
    const int last = bt_min(actor->at.y + SURROUNDINGS, grid->height - 1);
    for (int y = bt_max(actor->at.y - SURROUNDINGS, 0); actor->level == world->level && y <= last;
         y++)
        prefetch_cells(world->cache, (size_t)grid_index(grid, cell_at(actor->at.x, y)), 1);
}

/* Prefetches a neighbour and, on a crowded level, the cells around it. */
static void prefetch_neighbour(const World *world, int slot)
{
    const size_t cells = (size_t)level_size(world_level(world));
    const size_t slots = (size_t)world->actors.count;
    prefetch_bystander(&world->actors.items[slot]);
    if (cells / slots <= LARGEST_SHARE)
        prefetch_cells(world->cache, cells * (size_t)slot / slots, cells / slots);
}

void prefetch_after(const World *world, int position)
{
    const QueuedActor *order = world->cache->turn_order.items;
    const int count = world->cache->turn_order.count;
    if (count <= CACHED_ACTORS)
        return;
    if (position + 1 < count)
        prefetch_doer(world, order[position + 1].slot);
    if (position + NEIGHBOUR_SLOTS < count)
        prefetch_neighbour(world, order[position + NEIGHBOUR_SLOTS].slot);
}
