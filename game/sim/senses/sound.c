#include "game/sim/senses/sound.h"

#include "game/grid/flood.h"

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

static int cost_from_afar(Sound *sound, const Ground *air, Cell ear, int limit)
{
    if (sound->is_flooding ||
        sound->far_work > bt_min(4 * limit * limit, level_size(world_level(sound->world))))
        return cost_by_flood(sound, air, ear, limit);
    Search *search = &sound->world->scratch->search;
    const PathQuery query = {sound->source, .goal = {.place = ear}, .limit = limit};
    const bool is_found = find_path(search, air, &query, &ear);
    sound->far_work += search->settled.count + cell_distance(sound->source, ear);
    return is_found ? search_cost(search, ear) : UNREACHED;
}

int sound_cost_to(Sound *sound, Cell ear, int limit)
{
    const World *world = sound->world;
    const Ground *air = world_ground(world, MOVE_AS_SOUND);
    const int distance = cell_distance(sound->source, ear);
    if (distance <= 1 || (!sound->wave && distance <= MAX_SIGHT &&
                          line_is_clear(world_grid(world), sound->source, ear)))
        return distance <= limit ? distance : UNREACHED;
    if (!sound->wave) {
        sound->wave = &world->scratch->wave;
        wave_start(sound->wave, air, sound->source);
    }
    const int cost = distance <= WAVE_LIMIT
                         ? wave_reach(sound->wave, ear, bt_min(limit, WAVE_LIMIT))
                         : UNREACHED;
    if (cost != UNREACHED || limit <= WAVE_LIMIT)
        return cost;
    return cost_from_afar(sound, air, ear, limit);
}
