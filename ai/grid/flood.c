/* Dijkstra's algorithm, out to a limit. */
#include "ai/grid/search.h"

void bt_flood_from(BtSearch *search, const BtCosts *costs, BtPlace at, int limit)
{
    const BtGrid *grid = &search->grid;
    const int cost_here = search->priority;
    for (int direction = 0; direction < BT_DIRECTIONS && cost_here < limit; direction++) {
        const BtPlace next = bt_step(at, direction);
        const int step_cost = costs->of[bt_grid_kind(grid, next)];
        const int cost = cost_here + step_cost;
        if (step_cost > 0 && cost <= limit && bt_are_beside(grid, at, next))
            bt_search_offer(search, next, cost, direction, cost);
    }
}

void bt_flood(BtSearch *search, const BtGrid *grid, const BtCosts *costs, BtPlace from, int limit)
{
    bt_search_start(search, grid, from, 0);
    for (BtPlace at; bt_search_settle_next(search, &at);)
        bt_flood_from(search, costs, at, limit);
}
