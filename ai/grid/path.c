/* A*. */
#include "ai/grid/search.h"

bool bt_goal_is_met(const BtGrid *grid, BtGoal goal, BtPlace at)
{
    const int distance = bt_distance(at, goal.place);
    if (distance == 0 || distance > goal.within)
        return distance == 0;
    return goal.within == 1 ? bt_are_beside(grid, at, goal.place)
                            : bt_line_is_clear(grid, at, goal.place);
}

static int least_cost_left(BtGoal goal, BtPlace from)
{
    const int left = bt_distance(from, goal.place) - goal.within;
    return left > 0 ? left : 0;
}

static void offer_neighbours(BtSearch *search, const BtPathQuery *query, BtPlace at)
{
    // Among equals the last offer is tried first, so the straightest steps come last.
    static const int turns[BT_DIRECTIONS] = {4, 3, -3, 2, -2, 1, -1, 0};
    int steps[BT_DIRECTIONS];
    bt_step_costs(&search->grid, query->costs, at, steps);
    const int ahead = bt_direction(at, query->goal.place);
    const int cost_here = bt_search_cost(search, at);
    for (int i = 0; i < BT_DIRECTIONS; i++) {
        const int direction = bt_turned(ahead, turns[i]);
        const BtPlace next = bt_step(at, direction);
        const int step_cost = steps[direction];
        if (step_cost == 0)
            continue;
        const int cost =
            cost_here + step_cost + (query->toll ? query->toll(query->context, next) : 0);
        bt_search_offer(search, next, cost, direction, cost + least_cost_left(query->goal, next));
    }
}

/* A direction in which a step costs 1 and comes one step nearer, or -1. */
static int closing_step(const BtGrid *grid, const BtPathQuery *query, BtPlace at)
{
    static const int turns[] = {0, -1, 1};
    const int ahead = bt_direction(at, query->goal.place);
    for (int i = 0; i < BT_COUNT(turns); i++) {
        const BtPlace next = bt_step(at, bt_turned(ahead, turns[i]));
        if (query->costs->of[bt_grid_kind(grid, next)] == 1 && bt_are_beside(grid, at, next) &&
            least_cost_left(query->goal, next) < least_cost_left(query->goal, at))
            return bt_turned(ahead, turns[i]);
    }
    return -1;
}

/* No way is cheaper than one on which every step closes in, and in the open there mostly is one. */
static bool walk_straight(BtSearch *search, const BtGrid *grid, const BtPathQuery *query,
                          BtPlace *end)
{
    bt_search_start(search, grid, query->from, 0);
    BtPlace at = query->from;
    for (int cost = 1; !bt_goal_is_met(grid, query->goal, at); cost++) {
        const int direction = closing_step(grid, query, at);
        if (direction < 0 || (query->limit > 0 && cost > query->limit))
            return false;
        at = bt_step(at, direction);
        bt_search_mark(search, at, cost, direction);
    }
    *end = at;
    return true;
}

bool bt_find_path(BtSearch *search, const BtGrid *grid, const BtPathQuery *query, BtPlace *end)
{
    if (!query->toll && bt_grid_contains(grid, query->from) &&
        walk_straight(search, grid, query, end))
        return true;
    bt_search_start(search, grid, query->from, least_cost_left(query->goal, query->from));
    while (bt_search_settle_next(search, end)) {
        if (query->limit > 0 && search->priority > query->limit)
            return false;
        if (bt_goal_is_met(grid, query->goal, *end))
            return true;
        if (search->settled.count == query->budget)
            return false;
        offer_neighbours(search, query, *end);
    }
    return false;
}
