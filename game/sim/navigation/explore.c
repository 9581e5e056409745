/* Finding things on the map that the player remembers. */

#include "game/grid/search.h"
#include "game/sim/navigation/walk.h"
#include "game/sim/world/items.h"
#include "game/sim/world/world.h"

bool is_conspicuous(const World *world, Item item)
{
    const Species *species = item_of(world, item);
    return species->item.light > 0 || words_have(species->tags, TAG_CONSPICUOUS);
}

static bool is_sought(const World *world, const Actor *actor, Cell cell, Sought sought)
{
    const Tile *tile = level_tile(world_level(world), cell);
    switch (sought) {
    case SOUGHT_UNSEEN:
        return !tile->seen_terrain;
    case SOUGHT_STAIRS_UP:
        return tile->seen_terrain == TERRAIN_STAIRS_UP + 1;
    case SOUGHT_STAIRS_DOWN:
        return tile->seen_terrain == TERRAIN_STAIRS_DOWN + 1;
    default:
        return tile->seen_item && !tile->pile.is_owned &&
               room_for_item(world, actor, tile->seen_item - 1) > 0 &&
               !(sought == SOUGHT_LOOT && is_conspicuous(world, tile->seen_item - 1));
    }
}

bool find_on_map(const World *world, const Actor *actor, Sought sought, Cell *found)
{
    Search *search = &world->cache->search;
    search_start(search, actor_ground(world, actor), actor->at, 0);
    while (search_settle_next(search, found)) {
        if (is_sought(world, actor, *found, sought))
            return true;
        if (level_tile(world_level(world), *found)->seen_terrain)
            flood_from(search, *found, UNREACHED);
    }
    return false;
}
