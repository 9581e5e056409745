/* Dijkstra's algorithm, out to a limit. */
#include "game/grid/search.h"

void bt_flood_from(BtSearch *search, BtPlace at, int limit)
{
    const int cost_here = search->priority;
    if (cost_here >= limit)
        return;
    for (unsigned ways = bt_search_openings(search, at, cost_here + 1); ways; ways &= ways - 1) {
        const int direction = __builtin_ctz(ways);
        const BtPlace next = bt_step(at, direction);
        const int cost = cost_here + bt_search_step_cost(search, next);
        if (cost <= limit)
            bt_search_offer(search, next, cost, direction, cost);
    }
}

void bt_flood(BtSearch *search, const BtGround *ground, BtPlace from, int limit)
{
    bt_search_start(search, ground, from, 0);
    for (BtPlace at; bt_search_settle_next(search, &at);)
        bt_flood_from(search, at, limit);
}
