/* Dijkstra's algorithm, out to a limit. */
#include "ai/grid/search.h"

void bt_flood_from(BtSearch *search, const BtCosts *costs, BtPlace at, int limit)
{
    const int cost_here = search->priority;
    if (cost_here >= limit)
        return;
    int steps[BT_DIRECTIONS];
    bt_step_costs(&search->grid, costs, at, steps);
#pragma GCC unroll 8
    for (int direction = 0; direction < BT_DIRECTIONS; direction++) {
        const int cost = cost_here + steps[direction];
        if (steps[direction] > 0 && cost <= limit)
            bt_search_offer(search, bt_step(at, direction), cost, direction, cost);
    }
}

void bt_flood(BtSearch *search, const BtGrid *grid, const BtCosts *costs, BtPlace from, int limit)
{
    bt_search_start(search, grid, from, 0);
    for (BtPlace at; bt_search_settle_next(search, &at);)
        bt_flood_from(search, costs, at, limit);
}
