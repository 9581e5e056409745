#include "game/sim/world/side_index.h"

#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/world.h"

static void put(const SideIndex *index, Bitmap *bitmap, Cell cell, bool is_set)
{
    if (is_set && !bitmap->words)
        bitmap_reset(bitmap, index->width, index->height);
    if (bitmap->words)
        bitmap_put(bitmap, cell, is_set);
}

void side_index_note_actor(SideIndex *index, const Actor *actor, int side, bool is_present)
{
    put(index, &index->sides[side].bodies, actor->at, is_present);
    put(index, &index->sides[side].wounded, actor->at, is_present && actor->hp < actor->max_hp);
}

void world_note_health(const World *world, const Actor *actor)
{
    if (world->cache->sides && world_actor_at(world, actor->at) == actor)
        side_index_note_actor(world->cache->sides, actor, apparent_side(world, actor), true);
}

void world_note_pile(const World *world, Cell cell)
{
    SideIndex *index = world->cache->sides;
    const Pile pile = apparent_pile(world, cell);
    if (index)
        put(index, &index->food, cell, pile.count > 0 && item_has_tag(world, pile.item, TAG_FOOD));
}

const SideIndex *world_side_index(const World *world)
{
    WorldCache *cache = world->cache;
    if (cache->sides)
        return cache->sides;
    cache->sides = bt_allocate(1, sizeof *cache->sides);
    *cache->sides = (SideIndex){cache->grid.width, cache->grid.height, world->cast->count,
                                .sides = bt_allocate(world->cast->count, sizeof(SideCells))};
    EACH_ACTOR (actor, world)
        world_note_health(world, actor);
    EACH_NEAR (cell, &cache->piles, cell_at(0, 0), MAX_LEVEL_SIDE)
        world_note_pile(world, cell);
    return cache->sides;
}

void side_index_destroy(SideIndex *index)
{
    if (!index)
        return;
    for (int side = 0; side < index->count; side++) {
        bitmap_release(&index->sides[side].bodies);
        bitmap_release(&index->sides[side].wounded);
    }
    bitmap_release(&index->food);
    free(index->sides);
    free(index);
}
