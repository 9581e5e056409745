/* The frontier and costs that all path searches use. The time that a search takes depends on the
 * cells that it visits, not on the grid's size. */
#ifndef GAME_GRID_SEARCH_H
#define GAME_GRID_SEARCH_H

#include "ai/base/memory.h"
#include "game/grid/ground.h"

enum {
    UNREACHED = INT32_MAX,
    MAX_STEP_COST = 60, // including any extra cost
    SEARCH_BUCKETS = 64,
};

typedef struct {
    uint32_t search; // the number of the search that wrote this cell
    uint32_t cost : 28;
    uint32_t came_by : 3; // the direction of the step that reached this cell
    uint32_t is_settled : 1;
} SearchCell;

typedef BT_LIST(Cell) Cells;

/* Working memory for one search at a time, which keeps the latest result. Zero-initialize it. */
typedef struct {
    const Ground *ground;
    Grid grid; // a copy of the ground's grid
    SearchCell *memory;
    SearchCell *cells; // points into `memory`, whose margin gives every cell eight neighbours
    int capacity;
    uint32_t number;
    // The frontier is a ring of stacks, one per priority. With small costs, a heap is slower.
    Cells buckets[SEARCH_BUCKETS];
    int priority;
    int waiting;
    Cells settled; // the settled cells, nearest first
} Search;

void search_release(Search *search);
/* The cost of reaching `place` in the latest search, or UNREACHED. */
static inline int search_cost(const Search *search, Cell place)
{
    if (!grid_contains(&search->grid, place))
        return UNREACHED;
    const SearchCell *cell = &search->cells[grid_index(&search->grid, place)];
    return cell->search == search->number ? (int)cell->cost : UNREACHED;
}

/* Writes the first `room` directions of the path that the latest search found to `end`. Returns the
 * path's full length. */
int search_trace(const Search *search, Cell end, uint8_t *directions, int room);

/* --- For implementing search algorithms */

/* Begins a search with an empty frontier. No cell may be added with a priority below `priority`. */
void search_clear(Search *search, const Ground *ground, int priority);
void search_start(Search *search, const Ground *ground, Cell from, int priority);

/* Whether the cost of `place`, which is on the grid, is final. */
static inline bool search_is_settled(const Search *search, Cell place)
{
    const SearchCell *cell = &search->cells[grid_index(&search->grid, place)];
    return cell->search == search->number && cell->is_settled;
}

/* The cost of entering a cell that is on the grid. */
static inline int search_step_cost(const Search *search, Cell place)
{
    return search->ground->costs.of[search->grid.cells[grid_index(&search->grid, place)]];
}

/* The exits from `at` whose cells have not been reached for `cost` or less. This function is
 * branch-free, and usually leaves only two or three of the eight directions to examine. */
static inline unsigned search_openings(const Search *search, Cell at, int cost)
{
    const SearchCell *centre = &search->cells[grid_index(&search->grid, at)];
    unsigned reached = 0;
#pragma GCC unroll 8
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Cell offset = cell_step((Cell){0, 0}, direction);
        const SearchCell cell = centre[offset.y * search->grid.width + offset.x];
        reached |= (unsigned)((cell.search == search->number) & ((int)cell.cost <= cost))
                   << direction;
    }
    return ground_exits(search->ground, at) & ~reached;
}

static inline void cells_add(Cells *places, Cell place)
{
    if (places->count < places->capacity)
        places->items[places->count++] = place;
    else
        *BT_PUSH(*places) = place;
}

static inline void search_mark(Search *search, Cell place, int cost, int direction)
{
    search->cells[grid_index(&search->grid, place)] = (SearchCell){
        .search = search->number,
        .cost = (uint32_t)cost & 0xfffffff,
        .came_by = (uint32_t)direction & 7,
    };
}

static inline void search_offer(Search *search, Cell place, int cost, int direction, int priority)
{
    const SearchCell *cell = &search->cells[grid_index(&search->grid, place)];
    if (cell->search == search->number && (int)cell->cost <= cost)
        return;
    search_mark(search, place, cost, direction);
    cells_add(&search->buckets[(unsigned)priority % SEARCH_BUCKETS], place);
    search->waiting++;
}

static inline bool search_settle_next(Search *search, Cell *place)
{
    while (search->waiting > 0) {
        Cells *bucket = &search->buckets[(unsigned)search->priority % SEARCH_BUCKETS];
        if (bucket->count == 0) {
            search->priority++;
            continue;
        }
        *place = bucket->items[--bucket->count];
        search->waiting--;
        SearchCell *cell = &search->cells[grid_index(&search->grid, *place)];
        if (!cell->is_settled) {
            cell->is_settled = true;
            cells_add(&search->settled, *place);
            return true;
        }
    }
    return false;
}

/* --- Dijkstra's algorithm, out to a limit. */

/* Finds the cost from `from` to every cell that costs at most `limit`. */
void flood_fill(Search *search, const Ground *ground, Cell from, int limit);

/* Adds the neighbours of the most recently settled cell to the frontier. */
void flood_from(Search *search, Cell at, int limit);

/* Continues a search from search_start until it reaches `place`, counting each step as 1. Returns
 * the steps, or UNREACHED beyond `limit`. Every call must pass the same limit. */
int flood_steps_to(Search *search, Cell place, int limit);

#endif
