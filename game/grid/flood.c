#include "game/grid/search.h"

void flood_from(Search *search, Cell at, int limit)
{
    const int cost_here = search->priority;
    if (cost_here >= limit)
        return;
    for (unsigned ways = search_openings(search, at, cost_here + 1); ways; ways &= ways - 1) {
        const int direction = __builtin_ctz(ways);
        const Cell next = cell_step(at, direction);
        const int cost = cost_here + search_step_cost(search, next);
        if (cost <= limit)
            search_offer(search, next, cost, direction, cost);
    }
}

void flood_fill(Search *search, const Ground *ground, Cell from, int limit)
{
    search_start(search, ground, from, 0);
    for (Cell at; search_settle_next(search, &at);)
        flood_from(search, at, limit);
}

int flood_steps_to(Search *search, Cell place, int limit)
{
    // When all steps cost the same, the first path to a cell is a shortest one.
    for (Cell at; search_cost(search, place) == UNREACHED && search_settle_next(search, &at);) {
        const int steps = search->priority + 1;
        for (unsigned ways = steps <= limit ? search_openings(search, at, steps) : 0; ways;
             ways &= ways - 1)
            search_offer(search, cell_step(at, __builtin_ctz(ways)), steps, __builtin_ctz(ways),
                         steps);
    }
    return search_cost(search, place);
}
