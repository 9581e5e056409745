#include "game/sim/senses/hearing.h"

#include "game/grid/search.h"
#include "game/grid/sweep.h"

enum {
    // sweep_steps scans this many rows in the time that a flood fill takes for one cell.
    SWEPT_ROWS_PER_CELL = 12,
};

/* Returns the cost for the sound to reach `cell`, or UNREACHED if that exceeds `limit`. The flood
 * fill resumes from where the previous call left it. */
static int cost_by_flood(Sound *sound, const Ground *air, Cell cell, int limit)
{
    Search *flood = &sound->world->cache->sound_flood;
    if (!sound->is_flooding)
        search_start(flood, air, sound->source, 0);
    sound->is_flooding = true;
    for (Cell at; !search_is_settled(flood, cell) && flood->priority <= limit &&
                  search_settle_next(flood, &at);)
        flood_from(flood, at, UNREACHED);
    return search_is_settled(flood, cell) && search_cost(flood, cell) <= limit
               ? search_cost(flood, cell)
               : UNREACHED;
}

/* An object that is set in a wall or a door hears what reaches any cell beside it. */
static int cost_to_walled_ear(Sound *sound, const Ground *air, Cell ear, int limit)
{
    int least = UNREACHED;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Cell beside = cell_step(ear, direction);
        if (ground_cost(air, beside) > 0)
            least = bt_min(least, cost_by_flood(sound, air, beside, limit - 1));
    }
    return least == UNREACHED ? UNREACHED : least + 1;
}

/* Whether no path that costs at most `cost` could pass through anything that muffles sound. */
static bool is_open_air(const Ground *air, Cell source, Cell ear, int cost)
{
    const Cell middle = cell_at((source.x + ear.x) / 2, (source.y + ear.y) / 2);
    return !bitmap_has_any_near(&air->slow, middle, cost / 2 + 1);
}

/* Tries to find the sound's cost with the fast sweep_steps search. Returns false if that cannot
 * answer, because the distance is too great or a door may lie on the path. */
static bool find_cost_by_sweep(Sound *sound, const Ground *air, Cell ear, int limit, int *cost)
{
    const int distance = cell_distance(sound->source, ear);

    *cost = sweep_steps(air, sound->source, ear, bt_min(limit, SWEEP_LIMIT));
    if (*cost == distance)
        return true;
    const int steps = bt_min(*cost, bt_min(limit, SWEEP_LIMIT));
    sound->work += steps * bt_max(steps - distance, 0) / SWEPT_ROWS_PER_CELL;
    const bool went_far_enough = *cost != UNREACHED || limit <= SWEEP_LIMIT;
    return went_far_enough && is_open_air(air, sound->source, ear, steps);
}

int sound_cost_to(Sound *sound, Cell ear, int limit)
{
    const World *world = sound->world;
    const Ground *air = world_ground(world, MOVE_AS_SOUND);
    const int distance = cell_distance(sound->source, ear);
    if (distance > limit || !grid_contains(&air->grid, sound->source))
        return UNREACHED;
    if (distance <= 1 || (distance <= SHORT_LINE && world_line_is_clear(world, sound->source, ear)))
        return distance;
    if (ground_cost(air, ear) != 1)
        return cost_to_walled_ear(sound, air, ear, limit);

    const int cells_of_flood = bt_min(4 * limit * limit, level_size(world_level(world)));
    int cost = UNREACHED;
    if (!sound->is_flooding && sound->work <= cells_of_flood &&
        find_cost_by_sweep(sound, air, ear, limit, &cost))
        return cost;
    return cost_by_flood(sound, air, ear, limit);
}
