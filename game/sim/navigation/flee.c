/* Fleeing. The creature scores the cells that it can reach before the threat does, so it prefers an
 * open route to a dead end that is further away for now. */
#include "game/sim/navigation/walk.h"

#include "game/sim/senses/sight.h"
#include "game/sim/world/world.h"

#include <limits.h>
#include <math.h>

enum {
    // A refuge scores LEAD_VALUE for each step between it and the threat, minus 1 for each step
    // that the creature needs to get there.
    LEAD_VALUE = 4,
    DEAD_END_PENALTY = 24,
};

typedef struct {
    const Wave *threat;
    const Wave *reach; // the cells that the fleeing creature reaches before the threat
    Cells *ring;       // working memory
} Race;

const Wave *threat_field(const World *world, const Actor *actor, Cell threat)
{
    Wave *wave = &world->cache->rival_wave;
    const int limit = FLEE_HORIZON + bt_min(cell_distance(actor->at, threat), FLEE_HORIZON);
    wave_start(wave, world_ground(world, MOVE_THROUGH_DOORS), threat);
    while (wave->cost < limit)
        wave_spread(wave);
    return wave;
}

static void bar_if_costly(const World *world, const Actor *actor, Wave *reach, Cell cell,
                          double avoided)
{
    if (ground_cost(reach->ground, cell) > 0 && !same_cell(cell, actor->at) &&
        step_cost(world, actor, cell) >= avoided)
        wave_bar(reach, cell);
}

static void bar_costly_cells(const World *world, const Actor *actor, Wave *reach, double avoided)
{
    if (!stats_of(world, actor)->step_cost.json) { // then only a danger can make a cell costly
        EACH_NEAR (cell, &world->cache->dangers, actor->at, FLEE_HORIZON)
            bar_if_costly(world, actor, reach, cell, avoided);
        return;
    }
    for (int y = actor->at.y - FLEE_HORIZON; y <= actor->at.y + FLEE_HORIZON; y++) {
        for (int x = actor->at.x - FLEE_HORIZON; x <= actor->at.x + FLEE_HORIZON; x++)
            bar_if_costly(world, actor, reach, cell_at(x, y), avoided);
    }
}

/* Finds the nearby cells that the actor can reach before the threat does. The actor keeps off cells
 * that cost `avoided` or more, unless `avoided` is 0. */
static Race run_race(const World *world, const Actor *actor, Cell threat, double avoided)
{
    const Wave *rival = threat_field(world, actor, threat);
    Wave *reach = &world->cache->wave;
    wave_start(reach, actor_ground(world, actor), actor->at);
    EACH_NEAR (cell, &world->cache->bodies, actor->at, 1) {
        if (perceived_at(world, actor, cell))
            wave_bar(reach, cell);
    }
    if (avoided > 0)
        bar_costly_cells(world, actor, reach, avoided);
    while (reach->cost < FLEE_HORIZON) {
        wave_spread(reach);
        wave_yield(reach, rival);
    }
    return (Race){rival, reach, &world->cache->places};
}

/* The number of steps from the threat to `cell`. A cell that the threat cannot walk to is scored by
 * its direct distance, because the threat may still shoot. */
static int lead_at(const Race *race, Cell cell)
{
    const int cost = wave_cost(race->threat, cell);
    return cost != UNREACHED ? cost : 2 * FLEE_HORIZON + cell_distance(race->threat->origin, cell);
}

/* A tie-breaker: higher for a cell more directly away from the threat. */
static int straightness(const Race *race, Cell cell)
{
    const Cell from = race->reach->origin;
    const Cell threat = race->threat->origin;
    const int turning =
        (cell.x - from.x) * (from.y - threat.y) - (cell.y - from.y) * (from.x - threat.x);
    return -abs(turning);
}

/* Among the reachable cells at the search's distance limit, where the route may continue, finds the
 * one furthest from the threat. Returns false if there is none. */
static bool find_open_refuge(const Race *race, Cell *refuge)
{
    wave_ring(race->reach, FLEE_HORIZON, race->ring);
    int best_lead = 0;
    for (int i = 0; i < race->ring->count; i++) {
        const Cell cell = race->ring->items[i];
        const int lead = lead_at(race, cell);
        if (lead > best_lead ||
            (lead == best_lead && straightness(race, cell) > straightness(race, *refuge))) {
            best_lead = lead;
            *refuge = cell;
        }
    }
    return race->ring->count > 0;
}

static bool leads_somewhere_safer(const Race *race, Cell cell, int lead)
{
    const unsigned exits = ground_exits(race->reach->ground, cell);
    const int away = direction_towards(race->threat->origin, cell);
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        const int direction = direction_fanned(away, i);
        const Cell next = cell_step(cell, direction);
        if ((exits >> direction & 1) && wave_has(race->reach, next, FLEE_HORIZON) &&
            lead_at(race, next) > lead)
            return true;
    }
    return false;
}

static bool is_dead_end(const Race *race, Cell cell)
{
    int exits = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction += 2)
        exits += ground_cost(race->reach->ground, cell_step(cell, direction)) > 0;
    return exits <= 1;
}

/* For a cornered creature, picks the best dead end to run to. */
static Cell find_last_refuge(const Race *race)
{
    Cell refuge = race->reach->origin;
    int best = INT_MIN;
    for (int steps = 0; steps < FLEE_HORIZON; steps++) {
        wave_ring(race->reach, steps, race->ring);
        for (int i = 0; i < race->ring->count; i++) {
            const Cell cell = race->ring->items[i];
            const int lead = lead_at(race, cell);
            if (LEAD_VALUE * lead - steps <= best || leads_somewhere_safer(race, cell, lead))
                continue;
            const int value =
                LEAD_VALUE * lead - steps - DEAD_END_PENALTY * is_dead_end(race, cell);
            if (value > best) {
                best = value;
                refuge = cell;
            }
        }
    }
    return refuge;
}

static bool plan_escape(World *world, Actor *actor, Cell threat, double avoided)
{
    const Race race = run_race(world, actor, threat, avoided);
    Cell refuge = actor->at;
    if (!find_open_refuge(&race, &refuge))
        refuge = find_last_refuge(&race);
    Plan *plan = begin_plan(world, actor, PLAN_ESCAPE, (Goal){.place = threat});
    plan->length = wave_trace(race.reach, refuge, plan->steps);
    return plan->length > 0;
}

/* An escape plan is kept unless it now leads towards the threat. Keeping the plan is cheaper than
 * making a new one, and avoids dithering. */
static bool plan_still_escapes(const World *world, const Actor *actor, Cell threat)
{
    const Plan *plan = &actor->plan;
    if (plan->kind != PLAN_ESCAPE || !plan_is_usable(world, actor) ||
        world->turn - plan->used_on > 2)
        return false;
    const Cell next = plan_next_cell(plan);
    const bool is_same_threat =
        cell_distance(plan->goal, threat) <= 1 && cell_distance(next, threat) > 1;
    return !perceived_at(world, actor, next) &&
           (is_same_threat || cell_distance(next, threat) > cell_distance(actor->at, threat));
}

Step step_away(World *world, Actor *actor, Cell threat)
{
    const double avoided = has_step_costs(world, actor) ? avoided_cost(world, actor) : 0;
    if (plan_still_escapes(world, actor, threat) &&
        (avoided == 0 || step_cost(world, actor, plan_next_cell(&actor->plan)) < avoided))
        return follow_plan(world, actor);
    // If a creature with a `step_cost` finds no escape, it tries again with every cell that is not
    // forbidden. Other creatures get no second try, so they keep avoiding danger.
    const bool has_own_costs = stats_of(world, actor)->step_cost.json != NULL;
    if (plan_escape(world, actor, threat, avoided) ||
        (has_own_costs && plan_escape(world, actor, threat, INFINITY)))
        return follow_plan(world, actor);
    return (Step){.result = STEP_NO_WAY};
}
