#include "game/sim/navigation/walk.h"

#include "ai/base/random.h"
#include "game/sim/world/world.h"

#include <string.h>

enum {
    CELLS_SEARCHED_IN_A_TURN = 80000000, // nearly 20 times the largest level's cell count
    FEWEST_COUNTED = 10000,
};

static bool is_same_goal(Goal one, Goal other)
{
    return same_cell(one.place, other.place) && one.within == other.within;
}

static bool has_been_counted(const SearchTally *tally, Goal goal)
{
    for (int i = 0; i < tally->goals.count; i++) {
        if (is_same_goal(tally->goals.items[i], goal))
            return true;
    }
    return false;
}

static bool has_won_the_lot(const World *world, const Actor *actor)
{
    BtRandom lot = {(uint64_t)world->turn};
    return actor_slot(actor->id) == bt_random_below(&lot, world->actors.count);
}

bool must_put_off_search(const World *world, const Actor *actor, Goal goal)
{
    const SearchTally *tally = &world->cache->searched;
    return tally->cells >= CELLS_SEARCHED_IN_A_TURN && !is_player(world, actor) &&
           !has_won_the_lot(world, actor) && !has_been_counted(tally, goal);
}

/* Charges a search to the turn's budget of cells. The charge is estimated from how much the path
 * winds. The real work cannot be used: it depends on cached distance fields, so it could differ
 * when a turn is replayed. */
static void count_search(const World *world, const Actor *actor, Goal goal, int length)
{
    SearchTally *tally = &world->cache->searched;
    const int64_t cells = (int64_t)length * (length - goal_least_cost(goal, actor->at));
    const int64_t most = level_size(world_level(world));
    if (cells < FEWEST_COUNTED || is_player(world, actor) || has_been_counted(tally, goal))
        return;
    tally->cells += cells < most ? cells : most;
    *BT_PUSH(tally->goals) = goal;
}

static int32_t *label_regions(const World *world, MoveMode mode)
{
    const Level *level = world_level(world);
    const Ground *ground = world_ground(world, mode);
    Search *search = &world->cache->search;
    int32_t *regions = bt_allocate(level_size(level), sizeof *regions);
    for (int i = 0; i < level_size(level); i++) {
        if (regions[i] != 0 || ground_cost(ground, level_cell(level, i)) == 0)
            continue;
        flood_fill(search, ground, level_cell(level, i), UNREACHED);
        for (int j = 0; j < search->settled.count; j++)
            regions[level_index(level, search->settled.items[j])] = i + 1;
    }
    return regions;
}

bool are_known_apart(const World *world, MoveMode mode, Cell a, Cell b)
{
    const Level *level = world_level(world);
    const int32_t *regions = world->cache->regions[mode];
    return regions && regions[level_index(level, a)] != regions[level_index(level, b)];
}

bool is_known_hopeless(const World *world, const Actor *actor, Goal goal)
{
    const Level *level = world_level(world);
    const int32_t *regions = world->cache->regions[actor_move_mode(world, actor)];
    if (!regions || ground_cost(actor_ground(world, actor), actor->at) == 0)
        return false;
    const int32_t own = regions[level_index(level, actor->at)];
    const int right = bt_min(goal.place.x + goal.within, level->width - 1);
    const int bottom = bt_min(goal.place.y + goal.within, level->height - 1);
    for (int y = bt_max(goal.place.y - goal.within, 0); y <= bottom; y++) {
        for (int x = bt_max(goal.place.x - goal.within, 0); x <= right; x++) {
            const Cell cell = cell_at(x, y);
            if (regions[level_index(level, cell)] == own &&
                goal_is_met(world_grid(world), goal, cell))
                return false;
        }
    }
    return true;
}

static bool serves(const SharedField *shared, MoveMode mode, Goal goal)
{
    return shared->last_use > 0 && shared->mode == mode && is_same_goal(shared->field.goal, goal);
}

/* Returns the goal's distance field. A new field replaces the least recently used one. */
static DistanceField *field_for(const World *world, MoveMode mode, Cell from, Goal goal)
{
    WorldCache *cache = world->cache;
    SharedField *chosen = &cache->fields[0];
    for (int i = 1; i < SHARED_FIELDS && !serves(chosen, mode, goal); i++) {
        SharedField *shared = &cache->fields[i];
        if (serves(shared, mode, goal) || shared->last_use < chosen->last_use)
            chosen = shared;
    }
    if (!serves(chosen, mode, goal))
        distance_field_start(&chosen->field, world_ground(world, mode), goal, from);
    chosen->mode = mode;
    chosen->last_use = ++cache->field_uses;
    return &chosen->field;
}

bool plan_long_path(World *world, Actor *actor, Goal goal)
{
    const MoveMode mode = actor_move_mode(world, actor);
    uint8_t steps[PLAN_STEPS] = {0};
    DistanceField *field = field_for(world, mode, actor->at, goal);
    const int length = distance_field_trace(field, actor->at, steps, PLAN_STEPS);
    if (length == UNREACHED) {
        // The failed search may have flooded the whole level. Recompute which cells are connected,
        // so that the next search for this goal fails at once.
        if (ground_cost(world_ground(world, mode), actor->at) > 0) {
            cache_forget_regions(world->cache, mode);
            world->cache->regions[mode] = label_regions(world, mode);
        }
        return false;
    }
    count_search(world, actor, goal, length);
    Plan *plan = begin_plan(world, actor, PLAN_DIRECT, goal);
    memcpy(plan->steps, steps, sizeof steps);
    plan->length = length;
    return true;
}
