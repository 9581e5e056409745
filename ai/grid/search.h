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
static inline int bt_search_cost(const BtSearch *search, BtPlace place)
{
    if (!bt_grid_contains(&search->grid, place))
        return BT_UNREACHED;
    const BtSearchCell *cell = &search->cells[bt_grid_index(&search->grid, place)];
    return cell->search == search->number ? (int)cell->cost : BT_UNREACHED;
}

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
    int limit;  // the most that the way may cost, or 0 for any amount
} BtPathQuery;

bool bt_goal_is_met(const BtGrid *grid, BtGoal goal, BtPlace at);
/* A*. Gives true, and the end of a cheapest way, if it finds one. */
bool bt_find_path(BtSearch *search, const BtGrid *grid, const BtPathQuery *query, BtPlace *end);

/* For the algorithms, and for a flood with rules of its own. */
/* Offers the neighbours of the cell that was settled last. */
void bt_flood_from(BtSearch *search, const BtCosts *costs, BtPlace at, int limit);
void bt_search_start(BtSearch *search, const BtGrid *grid, BtPlace from, int priority);

static inline void bt_places_add(BtPlaces *places, BtPlace place)
{
    if (places->count < places->capacity)
        places->items[places->count++] = place;
    else
        *BT_PUSH(*places) = place;
}

static inline void bt_search_mark(BtSearch *search, BtPlace place, int cost, int direction)
{
    search->cells[bt_grid_index(&search->grid, place)] = (BtSearchCell){
        .search = search->number,
        .cost = (uint32_t)cost & 0xfffffff,
        .came_by = (uint32_t)direction & 7,
    };
}

static inline void bt_search_offer(BtSearch *search, BtPlace place, int cost, int direction,
                                   int priority)
{
    const BtSearchCell *cell = &search->cells[bt_grid_index(&search->grid, place)];
    if (cell->search == search->number && (int)cell->cost <= cost)
        return;
    bt_search_mark(search, place, cost, direction);
    bt_places_add(&search->buckets[(unsigned)priority % BT_BUCKETS], place);
    search->waiting++;
}

static inline bool bt_search_settle_next(BtSearch *search, BtPlace *place)
{
    while (search->waiting > 0) {
        BtPlaces *bucket = &search->buckets[(unsigned)search->priority % BT_BUCKETS];
        if (bucket->count == 0) {
            search->priority++;
            continue;
        }
        *place = bucket->items[--bucket->count];
        search->waiting--;
        BtSearchCell *cell = &search->cells[bt_grid_index(&search->grid, *place)];
        if (!cell->is_settled) {
            cell->is_settled = true;
            bt_places_add(&search->settled, *place);
            return true;
        }
    }
    return false;
}

/* What a step in each direction from `at` costs; 0 where none can be taken. It gives the answers of
 * bt_are_beside, for all eight at once. */
static inline void bt_step_costs(const BtGrid *grid, const BtCosts *costs, BtPlace at,
                                 int steps[BT_DIRECTIONS])
{
    const bool is_inland =
        at.x > 0 && at.y > 0 && at.x < grid->width - 1 && at.y < grid->height - 1;
    const uint8_t *centre = grid->cells + bt_grid_index(grid, at);
    uint32_t corners = 0;
#pragma GCC unroll 8
    for (int direction = 0; direction < BT_DIRECTIONS; direction++) {
        const BtPlace offset = bt_step((BtPlace){0, 0}, direction);
        const int kind = is_inland ? centre[offset.y * grid->width + offset.x]
                                   : bt_grid_kind(grid, bt_step(at, direction));
        steps[direction] = costs->of[kind];
        corners |= (grid->corners >> kind & 1) << direction;
    }
    corners |= corners << BT_DIRECTIONS;
    for (int diagonal = 1; diagonal < BT_DIRECTIONS; diagonal += 2)
        steps[diagonal] = corners >> (diagonal - 1) & 5 ? 0 : steps[diagonal]; // either side of it
}

#endif
