/* A* for steps that may cost any amount. It uses a heap, so it is slower than path.h. */
#ifndef GAME_GRID_WEIGHTED_SEARCH_H
#define GAME_GRID_WEIGHTED_SEARCH_H

#include "game/grid/path.h"

typedef struct {
    uint32_t search; // the number of the search that wrote this cell
    uint8_t came_by; // the direction of the step that reached it
    bool is_settled;
    double entry_cost; // the result of the query's `entry_cost`, cached for this search
    double cost;
} WeightedCell;

typedef struct {
    double priority;
    int order; // among equal priorities, the latest comes first
    Cell place;
} FrontierCell;

/* Working memory. Zero-initialize it, and use it on one size of grid. */
typedef struct {
    WeightedCell *cells;
    uint32_t number;
    BT_LIST(FrontierCell) frontier; // a binary heap
    int settled;                    // how many cells the latest search settled
} WeightedSearch;

typedef struct {
    Cell from;
    Goal goal;
    /* The cost of entering a cell that the ground allows: at least 1, or INFINITY. */
    double (*entry_cost)(const void *context, Cell place);
    const void *context;
    int budget; // the most cells to settle
} WeightedQuery;

void weighted_search_release(WeightedSearch *search);

/* Writes the first `room` directions of a cheapest path, and returns its length or UNREACHED. */
int find_cheapest_path(WeightedSearch *search, const Ground *ground, const WeightedQuery *query,
                       uint8_t *directions, int room);

#endif
