/* Which cells can reach which, so that a hopeless search fails without flooding the map. */
#include "game/sim/walk.h"

static int32_t *label_regions(const World *world, bool opens_doors)
{
    const Level *level = world_level(world);
    const BtCosts costs = walking_costs(opens_doors);
    BtSearch *search = &world->scratch->second_search;
    int32_t *regions = bt_allocate(level_size(level), sizeof *regions);
    for (int i = 0; i < level_size(level); i++) {
        if (regions[i] != 0 || costs.of[level->terrain[i]] == 0)
            continue;
        bt_flood(search, world_grid(world), &costs, level_cell(level, i), BT_UNREACHED);
        for (int j = 0; j < search->settled.count; j++)
            regions[level_index(level, search->settled.items[j])] = i + 1;
    }
    return regions;
}

bool goal_is_in_reach(const World *world, const Actor *actor, BtGoal goal)
{
    const Level *level = world_level(world);
    const bool opens_doors = species_can(species_of(world, actor), ABILITY_OPEN_DOORS);
    int32_t **regions = &world->scratch->regions[opens_doors];
    if (!*regions)
        *regions = label_regions(world, opens_doors);
    const int32_t own = (*regions)[level_index(level, actor->at)];
    for (int y = goal.place.y - goal.within; y <= goal.place.y + goal.within; y++) {
        for (int x = goal.place.x - goal.within; x <= goal.place.x + goal.within; x++) {
            const Cell cell = bt_place_at(x, y);
            if (level_contains(level, cell) && (*regions)[level_index(level, cell)] == own &&
                bt_goal_is_met(world_grid(world), goal, cell))
                return true;
        }
    }
    return false;
}

void forget_stale_regions(World *world, Cell cell, Terrain next)
{
    const Terrain old = level_terrain(world_level(world), cell);
    for (int opens_doors = 0; opens_doors <= 1; opens_doors++) {
        const BtCosts costs = walking_costs(opens_doors);
        const bool keeps_shape = (costs.of[old] > 0) == (costs.of[next] > 0) &&
                                 (old == TERRAIN_WALL) == (next == TERRAIN_WALL);
        if (keeps_shape)
            continue;
        free(world->scratch->regions[opens_doors]);
        world->scratch->regions[opens_doors] = NULL;
    }
}
