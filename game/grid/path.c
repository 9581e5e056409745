/* A*. */
#include "game/grid/search.h"

static void offer_neighbours(BtSearch *search, const BtPathQuery *query, BtPlace at)
{
    const int cost_here = bt_search_cost(search, at);
    const unsigned ways = bt_search_openings(search, at, cost_here + 1);
    if (!ways)
        return;
    const int ahead = bt_direction(at, query->goal.place);
    // Among equals the last offer is tried first, so the straightest steps come last.
#pragma GCC unroll 8
    for (int i = BT_DIRECTIONS - 1; i >= 0; i--) {
        const int direction = bt_fanned(ahead, i);
        if (!(ways >> direction & 1))
            continue;
        const BtPlace next = bt_step(at, direction);
        const int toll = query->toll ? query->toll(query->context, next) : 0;
        const int cost = cost_here + bt_search_step_cost(search, next) + toll;
        bt_search_offer(search, next, cost, direction,
                        cost + bt_least_cost_left(query->goal, next));
    }
}

/* A direction in which a step costs 1 and comes one step nearer, or -1. */
static int closing_step(const BtSearch *search, const BtPathQuery *query, BtPlace at)
{
    const unsigned exits = bt_exits(search->ground, at);
    const int ahead = bt_direction(at, query->goal.place);
    for (int i = 0; i < 3; i++) {
        const int direction = bt_fanned(ahead, i);
        const BtPlace next = bt_step(at, direction);
        if ((exits >> direction & 1) && bt_search_step_cost(search, next) == 1 &&
            bt_least_cost_left(query->goal, next) < bt_least_cost_left(query->goal, at) &&
            !(query->toll && query->toll(query->context, next) > 0))
            return direction;
    }
    return -1;
}

/* No way is cheaper than one on which every step closes in, and in the open there mostly is one. */
static bool walk_straight(BtSearch *search, const BtGround *ground, const BtPathQuery *query,
                          BtPlace *end)
{
    bt_search_clear(search, ground, 0);
    BtPlace at = query->from;
    bt_search_mark(search, at, 0, 0);
    for (int cost = 1; !bt_goal_is_met(&ground->grid, query->goal, at); cost++) {
        const int direction = closing_step(search, query, at);
        if (direction < 0 || (query->limit > 0 && cost > query->limit))
            return false;
        at = bt_step(at, direction);
        bt_search_mark(search, at, cost, direction);
    }
    *end = at;
    return true;
}

bool bt_find_path(BtSearch *search, const BtGround *ground, const BtPathQuery *query, BtPlace *end)
{
    if (bt_grid_contains(&ground->grid, query->from) && walk_straight(search, ground, query, end))
        return true;
    bt_search_start(search, ground, query->from, bt_least_cost_left(query->goal, query->from));
    while (bt_search_settle_next(search, end)) {
        if (query->limit > 0 && search->priority > query->limit)
            return false;
        if (bt_goal_is_met(&ground->grid, query->goal, *end))
            return true;
        if (search->settled.count == query->budget)
            return false;
        offer_neighbours(search, query, *end);
    }
    return false;
}
