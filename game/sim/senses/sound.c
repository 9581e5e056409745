#include "game/sim/senses/sound.h"

#include "game/grid/flood.h"
#include "game/grid/sweep.h"

enum {
    SWEPT_ROWS_PER_CELL = 12, // that cost as much as one cell of a search
};

/* The flood goes on from where it was left. */
static int cost_by_flood(Sound *sound, const Ground *air, Cell ear, int limit)
{
    Search *flood = &sound->world->scratch->sound_flood;
    if (!sound->is_flooding)
        search_start(flood, air, sound->source, 0);
    sound->is_flooding = true;
    for (Cell at; !search_is_settled(flood, ear) && flood->priority <= limit &&
                  search_settle_next(flood, &at);)
        flood_from(flood, at, UNREACHED);
    return search_is_settled(flood, ear) && search_cost(flood, ear) <= limit
               ? search_cost(flood, ear)
               : UNREACHED;
}

static int cost_by_search(Sound *sound, const Ground *air, Cell ear, int limit)
{
    Search *search = &sound->world->scratch->search;
    const PathQuery query = {sound->source, .goal = {.place = ear}, .limit = limit};
    const bool is_found = find_path(search, air, &query, &ear);
    sound->work += search->settled.count + cell_distance(sound->source, ear);
    return is_found ? search_cost(search, ear) : UNREACHED;
}

/* Whether nothing that muffles sound lies on any way that costs at most `cost`. */
static bool is_open_air(const Ground *air, Cell source, Cell ear, int cost)
{
    const Cell middle = cell_at((source.x + ear.x) / 2, (source.y + ear.y) / 2);
    return !bitmap_has_any_near(&air->slow, middle, cost / 2 + 1);
}

/* Gives false if a sweep cannot tell: it goes only so far, and through no door. */
static bool find_cost_by_sweep(Sound *sound, const Ground *air, Cell ear, int limit, int *cost)
{
    const int distance = cell_distance(sound->source, ear);
    if (!grid_contains(&air->grid, sound->source) || ground_cost(air, ear) != 1)
        return false;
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
    if (distance <= 1 || (distance <= SHORT_LINE && world_line_is_clear(world, sound->source, ear)))
        return distance <= limit ? distance : UNREACHED;
    if (sound->is_flooding ||
        sound->work > bt_min(4 * limit * limit, level_size(world_level(world))))
        return cost_by_flood(sound, air, ear, limit);
    int cost = UNREACHED;
    return find_cost_by_sweep(sound, air, ear, limit, &cost)
               ? cost
               : cost_by_search(sound, air, ear, limit);
}
