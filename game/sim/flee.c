/* Running away. The fugitive weighs the refuges that it can reach before the threat does, and so
 * takes a turning that leads on over a dead end that is merely further for now. */
#include "game/sim/senses.h"
#include "game/sim/walk.h"

#include <limits.h>

enum {
    LEAD_VALUE = 4, // for each step between the refuge and the threat; a step to get there costs 1
    OPEN_ENDED_BONUS = 24,
    DEAD_END_PENALTY = 24,
};

const BtSearch *threat_field(const World *world, const Actor *actor, Cell threat)
{
    const BtCosts costs = walking_costs(true);
    BtSearch *field = &world->scratch->second_search;
    const int distance = bt_distance(actor->at, threat);
    bt_flood(field, world_grid(world), &costs, threat,
             FLEE_HORIZON + (distance < FLEE_HORIZON ? distance : FLEE_HORIZON));
    return field;
}

/* Steps from the threat. Where it cannot walk, it can still shoot, so the crow's flight counts. */
static int safety(const BtSearch *field, Cell threat, Cell cell)
{
    const int cost = bt_search_cost(field, cell);
    return cost != BT_UNREACHED ? cost : 2 * FLEE_HORIZON + bt_distance(threat, cell);
}

typedef struct {
    const World *world;
    const Actor *actor;
    Cell threat;
    const BtSearch *field;
    BtSearch *reach;
    BtCosts costs;
} Escape;

/* Floods the cells that the fugitive gets to first, passing nobody that it perceives. */
static void flood_reach(Escape *escape)
{
    const BtGrid *grid = world_grid(escape->world);
    bt_search_start(escape->reach, grid, escape->actor->at, 0);
    for (Cell at; bt_search_settle_next(escape->reach, &at);) {
        const int cost_here = escape->reach->priority;
        int steps[BT_DIRECTIONS];
        bt_step_costs(grid, &escape->costs, at, steps);
        for (int direction = 0; direction < BT_DIRECTIONS && cost_here < FLEE_HORIZON;
             direction++) {
            const Cell next = bt_step(at, direction);
            const int step_cost = steps[direction];
            const int cost = cost_here + step_cost;
            if (step_cost > 0 && cost < safety(escape->field, escape->threat, next) &&
                !(cost_here == 0 && perceived_at(escape->world, escape->actor, next)))
                bt_search_offer(escape->reach, next, cost, direction, cost);
        }
    }
}

/* INT_MIN for a cell that is only on the way to somewhere safer. */
static int refuge_value(const Escape *escape, Cell cell)
{
    const int lead = safety(escape->field, escape->threat, cell);
    const int steps = bt_search_cost(escape->reach, cell);
    if (steps >= FLEE_HORIZON)
        return LEAD_VALUE * lead - steps + OPEN_ENDED_BONUS;
    int exits = 0;
    for (int direction = 0; direction < BT_DIRECTIONS; direction++) {
        const Cell next = bt_step(cell, direction);
        if (bt_search_cost(escape->reach, next) != BT_UNREACHED &&
            safety(escape->field, escape->threat, next) > lead &&
            bt_are_beside(world_grid(escape->world), cell, next))
            return INT_MIN;
        exits += direction % 2 == 0 &&
                 escape->costs.of[level_terrain(world_level(escape->world), next)] > 0;
    }
    return LEAD_VALUE * lead - steps - (exits <= 1 ? DEAD_END_PENALTY : 0);
}

/* With a long run straight away from the threat, there is nothing to weigh. */
static bool plan_straight_escape(World *world, Actor *actor, Cell threat)
{
    const int direction = bt_direction(threat, actor->at);
    Cell end = actor->at;
    for (int step = 0; step < FLEE_HORIZON; step++) {
        const Cell next = bt_step(end, direction);
        const bool is_roomy =
            level_is_walkable(world_level(world), bt_step(next, bt_turned(direction, 2))) ||
            level_is_walkable(world_level(world), bt_step(next, bt_turned(direction, -2)));
        if (!is_roomy || !level_is_walkable(world_level(world), next) ||
            !bt_are_beside(world_grid(world), end, next) ||
            (step == 0 && perceived_at(world, actor, next)))
            return false;
        end = next;
    }
    const BtCosts costs = actor_costs(world, actor);
    bt_find_path(&world->scratch->search, world_grid(world),
                 &(BtPathQuery){&costs, actor->at, .goal = {.place = end}}, &end);
    adopt_plan(world, actor, &world->scratch->search, end, PLAN_ESCAPE, (BtGoal){.place = threat});
    return true;
}

static bool plan_escape(World *world, Actor *actor, Cell threat)
{
    if (plan_straight_escape(world, actor, threat))
        return true;
    Escape escape = {world,
                     actor,
                     threat,
                     threat_field(world, actor, threat),
                     &world->scratch->search,
                     actor_costs(world, actor)};
    flood_reach(&escape);
    Cell refuge = actor->at;
    int best = INT_MIN;
    for (int i = 0; i < escape.reach->settled.count; i++) {
        const Cell cell = escape.reach->settled.items[i];
        const int value = refuge_value(&escape, cell);
        if (value > best) {
            best = value;
            refuge = cell;
        }
    }
    adopt_plan(world, actor, escape.reach, refuge, PLAN_ESCAPE, (BtGoal){.place = threat});
    return actor->plan.length > 0;
}

/* It keeps to a plan unless that now leads at the threat, which is both cheaper and steadier. */
static bool plan_still_escapes(const World *world, const Actor *actor, Cell threat)
{
    const Plan *plan = &actor->plan;
    if (plan->kind != PLAN_ESCAPE || !plan_is_usable(world, actor) ||
        world->turn - plan->used_on > 2)
        return false;
    const Cell next = plan_next_cell(plan);
    const bool is_same_threat =
        bt_distance(plan->goal, threat) <= 1 && bt_distance(next, threat) > 1;
    return !perceived_at(world, actor, next) &&
           (is_same_threat || bt_distance(next, threat) > bt_distance(actor->at, threat));
}

Step step_away(World *world, Actor *actor, Cell threat)
{
    if (!plan_still_escapes(world, actor, threat) && !plan_escape(world, actor, threat))
        return (Step){.result = STEP_NO_WAY};
    return follow_plan(world, actor);
}
