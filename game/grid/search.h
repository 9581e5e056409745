/* Shortest ways and distance fields. Both cost by the cells that they touch, not by the grid's
 * size. */
#ifndef GAME_GRID_SEARCH_H
#define GAME_GRID_SEARCH_H

#include "ai/base/memory.h"
#include "game/grid/ground.h"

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
    const BtGround *ground;
    BtGrid grid; // the ground's
    BtSearchCell *memory;
    BtSearchCell *cells; // within that, with a margin so that every cell has eight neighbours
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
void bt_flood(BtSearch *search, const BtGround *ground, BtPlace from, int limit);

typedef struct {
    BtPlace place;
    int within; // 0: on it; 1: on or beside it; more: that near, with a clear line
} BtGoal;

typedef struct {
    BtPlace from;
    BtGoal goal;
    int (*toll)(const void *context, BtPlace place); // optional: an extra cost for a cell
    const void *context;
    int budget; // how many cells it may settle, or 0 for any number
    int limit;  // the most that the way may cost, or 0 for any amount
} BtPathQuery;

static inline bool bt_goal_is_met(const BtGrid *grid, BtGoal goal, BtPlace at)
{
    const int distance = bt_distance(at, goal.place);
    if (distance == 0 || distance > goal.within)
        return distance == 0;
    return goal.within == 1 ? bt_are_beside(grid, at, goal.place)
                            : bt_line_is_clear(grid, at, goal.place);
}

static inline int bt_least_cost_left(BtGoal goal, BtPlace from)
{
    return bt_max(bt_distance(from, goal.place) - goal.within, 0);
}

/* A*. Gives true, and the end of a cheapest way, if it finds one. */
bool bt_find_path(BtSearch *search, const BtGround *ground, const BtPathQuery *query, BtPlace *end);

/* For the algorithms, and for a flood with rules of its own. */
/* Offers the neighbours of the cell that was settled last. */
void bt_flood_from(BtSearch *search, BtPlace at, int limit);
/* Begins a search with nothing offered yet; none may have a lower priority than this. */
void bt_search_clear(BtSearch *search, const BtGround *ground, int priority);
void bt_search_start(BtSearch *search, const BtGround *ground, BtPlace from, int priority);

/* Whether the cost of `place`, which is on the grid, is final. */
static inline bool bt_search_is_settled(const BtSearch *search, BtPlace place)
{
    const BtSearchCell *cell = &search->cells[bt_grid_index(&search->grid, place)];
    return cell->search == search->number && cell->is_settled;
}

/* Of entering a cell that is on the grid. */
static inline int bt_search_step_cost(const BtSearch *search, BtPlace place)
{
    return search->ground->costs.of[search->grid.cells[bt_grid_index(&search->grid, place)]];
}

/* The exits from `at` whose cells have not been reached for `cost` or less. It is worked out
 * without branches, and leaves a search only two or three of the eight directions to think about.
 */
static inline unsigned bt_search_openings(const BtSearch *search, BtPlace at, int cost)
{
    const BtSearchCell *centre = &search->cells[bt_grid_index(&search->grid, at)];
    unsigned reached = 0;
#pragma GCC unroll 8
    for (int direction = 0; direction < BT_DIRECTIONS; direction++) {
        const BtPlace offset = bt_step((BtPlace){0, 0}, direction);
        const BtSearchCell cell = centre[offset.y * search->grid.width + offset.x];
        reached |= (unsigned)((cell.search == search->number) & ((int)cell.cost <= cost))
                   << direction;
    }
    return bt_exits(search->ground, at) & ~reached;
}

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

#endif
