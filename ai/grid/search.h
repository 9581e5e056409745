/* Shortest ways and distance fields. Both cost by the cells that they touch, not by the grid's
 * size. */
#ifndef BT_GRID_SEARCH_H
#define BT_GRID_SEARCH_H

#include "ai/core/memory.h"
#include "ai/grid/grid.h"

enum {
    BT_UNREACHED = INT32_MAX,
    BT_MAX_STEP_COST = 60, // of one step, with any toll
    BT_BUCKETS = 64,
};

typedef struct {
    uint32_t search; // which search wrote this
    uint32_t cost : 28;
    uint32_t came_by : 3; // the direction of the step that reached it
    uint32_t is_settled : 1;
} BtSearchCell;

typedef BT_LIST(BtPlace) BtPlaces;

/* Working memory for one search at a time. It starts as {0}, and keeps the latest result. */
typedef struct {
    BtGrid grid;
    BtSearchCell *cells;
    int capacity;
    uint32_t number;
    // The frontier: a ring of stacks, by priority. Costs are small, so this beats a heap.
    BtPlaces buckets[BT_BUCKETS];
    int priority;
    int waiting;
    BtPlaces settled; // nearest first
} BtSearch;

void bt_search_release(BtSearch *search);
/* The cost of reaching `place` in the latest search, or BT_UNREACHED. */
int bt_search_cost(const BtSearch *search, BtPlace place);
/* The latest search's way to `end`. Writes its first `room` directions, and gives its full length.
 */
int bt_search_trace(const BtSearch *search, BtPlace end, uint8_t *directions, int room);

/* Finds the cost from `from` to every cell that costs at most `limit`. */
void bt_flood(BtSearch *search, const BtGrid *grid, const BtCosts *costs, BtPlace from, int limit);

typedef struct {
    BtPlace place;
    int within; // 0: on it; 1: on or beside it; more: that near, with a clear line
} BtGoal;

typedef struct {
    const BtCosts *costs;
    BtPlace from;
    BtGoal goal;
    int (*toll)(const void *context, BtPlace place); // optional: an extra cost for a cell
    const void *context;
    int budget; // how many cells it may settle, or 0 for any number
} BtPathQuery;

bool bt_goal_is_met(const BtGrid *grid, BtGoal goal, BtPlace at);
/* A*. Gives true, and the end of a cheapest way, if it finds one. */
bool bt_find_path(BtSearch *search, const BtGrid *grid, const BtPathQuery *query, BtPlace *end);

/* For the algorithms, and for a flood with rules of its own. */
/* Offers the neighbours of the cell that was settled last. */
void bt_flood_from(BtSearch *search, const BtCosts *costs, BtPlace at, int limit);
void bt_search_start(BtSearch *search, const BtGrid *grid, BtPlace from, int priority);
void bt_search_offer(BtSearch *search, BtPlace place, int cost, int direction, int priority);
bool bt_search_settle_next(BtSearch *search, BtPlace *place);

#endif
