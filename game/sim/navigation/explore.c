#include "game/sim/navigation/explore.h"

#include "game/grid/flood.h"
#include "game/sim/navigation/walk.h"
#include "game/sim/world/world.h"

static bool is_sought(const Level *level, const Actor *actor, Cell cell, Sought sought)
{
    const Tile *tile = level_tile(level, cell);
    switch (sought) {
    case SOUGHT_UNSEEN:
        return !tile->seen_terrain;
    case SOUGHT_STAIRS_UP:
        return tile->seen_terrain == TERRAIN_STAIRS_UP + 1;
    case SOUGHT_STAIRS_DOWN:
        return tile->seen_terrain == TERRAIN_STAIRS_DOWN + 1;
    default:
        return tile->seen_item && !tile->pile.is_owned &&
               actor->carried[tile->seen_item - 1] < MAX_STACK;
    }
}

bool find_on_map(const World *world, const Actor *actor, Sought sought, Cell *found)
{
    Search *search = &world->scratch->search;
    search_start(search, actor_ground(world, actor), actor->at, 0);
    while (search_settle_next(search, found)) {
        if (is_sought(world_level(world), actor, *found, sought))
            return true;
        if (level_tile(world_level(world), *found)->seen_terrain)
            flood_from(search, *found, UNREACHED);
    }
    return false;
}
