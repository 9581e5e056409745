#include "game/grid/path.h"

static void offer_neighbours(Search *search, const PathQuery *query, Cell at)
{
    const int cost_here = search_cost(search, at);
    const unsigned ways = search_openings(search, at, cost_here + 1);
    if (!ways)
        return;
    const int ahead = direction_towards(at, query->goal.place);
    // Among equal priorities, the frontier pops the last one added. So add the steps that point
    // most directly at the goal last.
#pragma GCC unroll 8
    for (int i = DIRECTION_COUNT - 1; i >= 0; i--) {
        const int direction = direction_fanned(ahead, i);
        if (!(ways >> direction & 1))
            continue;
        const Cell next = cell_step(at, direction);
        const int toll = query->toll ? query->toll(query->context, next) : 0;
        const int cost = cost_here + search_step_cost(search, next) + toll;
        search_offer(search, next, cost, direction, cost + goal_least_cost(query->goal, next));
    }
}

/* The direction of a step that costs 1 and gets one step nearer to the goal, or -1. */
static int closing_step(const Search *search, const PathQuery *query, Cell at)
{
    const unsigned exits = ground_exits(search->ground, at);
    const int ahead = direction_towards(at, query->goal.place);
    for (int i = 0; i < 3; i++) {
        const int direction = direction_fanned(ahead, i);
        const Cell next = cell_step(at, direction);
        if ((exits >> direction & 1) && search_step_cost(search, next) == 1 &&
            goal_least_cost(query->goal, next) < goal_least_cost(query->goal, at) &&
            !(query->toll && query->toll(query->context, next) > 0))
            return direction;
    }
    return -1;
}

/* A shortcut for open ground: a path on which every step gets closer is always a cheapest one. */
static bool walk_straight(Search *search, const Ground *ground, const PathQuery *query, Cell *end)
{
    search_clear(search, ground, 0);
    Cell at = query->from;
    search_mark(search, at, 0, 0);
    for (int cost = 1; !goal_is_met(&ground->grid, query->goal, at); cost++) {
        const int direction = closing_step(search, query, at);
        if (direction < 0 || (query->limit > 0 && cost > query->limit))
            return false;
        at = cell_step(at, direction);
        search_mark(search, at, cost, direction);
    }
    *end = at;
    return true;
}

bool find_path(Search *search, const Ground *ground, const PathQuery *query, Cell *end)
{
    if (grid_contains(&ground->grid, query->from) && walk_straight(search, ground, query, end))
        return true;
    search_start(search, ground, query->from, goal_least_cost(query->goal, query->from));
    while (search_settle_next(search, end)) {
        if (query->limit > 0 && search->priority > query->limit)
            return false;
        if (goal_is_met(&ground->grid, query->goal, *end))
            return true;
        if (search->settled.count == query->budget)
            return false;
        offer_neighbours(search, query, *end);
    }
    return false;
}
