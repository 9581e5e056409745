/* Walking distances, ignoring creatures. A `pick` node asks for hundreds of distances, so the flood
 * fill from one end is cached, and spreads only as far as needed. */

#include "game/grid/search.h"
#include "game/sim/navigation/walk.h"

static StepFlood *find_flood(WorldCache *cache, MoveMode mode, Cell origin)
{
    for (StepFlood *flood = cache->step_floods; flood < cache->step_floods + STEP_FLOODS; flood++) {
        if (flood->last_use > 0 && flood->mode == mode && same_cell(flood->origin, origin))
            return flood;
    }
    return NULL;
}

/* Starts a flood fill from `origin`, in place of the least recently used one in the cache. */
static StepFlood *start_flood(WorldCache *cache, MoveMode mode, Cell origin)
{
    StepFlood *flood = &cache->step_floods[0];
    for (int i = 1; i < STEP_FLOODS; i++)
        flood = cache->step_floods[i].last_use < flood->last_use ? &cache->step_floods[i] : flood;
    flood->mode = mode;
    flood->origin = origin;
    flood->has_search = false;
    wave_start(&flood->wave, &cache->grounds[mode], origin);
    wave_count_steps(&flood->wave);
    return flood;
}

static int steps_by_flood(const World *world, StepFlood *flood, Cell to)
{
    Wave *wave = &flood->wave;
    const int limit = bt_min(wave_surest_limit(wave, to), LONGEST_COUNTED_WALK);
    const int near = wave_reach(wave, to, bt_min(limit, WAVE_LIMIT));
    if (near != UNREACHED || (wave->cost > 0 && wave_has_died(wave)) ||
        are_known_apart(world, flood->mode, flood->origin, to))
        return near;
    const int roundabout = wave_reach(wave, to, limit);
    if (roundabout != UNREACHED)
        return roundabout;
    if (!flood->has_search)
        search_start(&flood->search, wave->ground, flood->origin, 0);
    flood->has_search = true;
    return flood_steps_to(&flood->search, to, LONGEST_COUNTED_WALK);
}

/* Whether there is a path on which every step gets closer, as there usually is in the open. */
static bool has_direct_way(const Ground *ground, Cell from, Cell to)
{
    for (int left = cell_distance(from, to); left > 0; left--) {
        const int direction = direction_towards(from, to);
        if (!(ground_exits(ground, from) >> direction & 1))
            return false;
        from = cell_step(from, direction);
    }
    return same_cell(from, to);
}

int count_steps(const World *world, const Actor *actor, Cell from, Cell to)
{
    WorldCache *cache = world->cache;
    const MoveMode mode = actor_move_mode(world, actor);
    const Ground *ground = world_ground(world, mode);
    if (ground_cost(ground, from) == 0 || ground_cost(ground, to) == 0 ||
        cell_distance(from, to) > LONGEST_COUNTED_WALK)
        return UNREACHED;

    // Distances are symmetric, so start a new flood from the end that seems to stay the same
    // between calls.
    StepFlood *flood = find_flood(cache, mode, from);
    if (!flood)
        flood = find_flood(cache, mode, to);
    if (!flood && has_direct_way(ground, from, to))
        return cell_distance(from, to);
    if (!flood)
        flood = start_flood(cache, mode, same_cell(to, cache->last_counted_to) ? to : from);
    flood->last_use = ++cache->field_uses;
    cache->last_counted_to = to;
    return steps_by_flood(world, flood, same_cell(flood->origin, from) ? to : from);
}
