/* Finds paths with A* search. */
#ifndef GAME_GRID_PATH_H
#define GAME_GRID_PATH_H

#include "game/grid/line.h"
#include "game/grid/search.h"

typedef struct {
    Cell place;
    int within; // how near to get: 0 is on the cell, 1 is beside it, more needs a clear line
} Goal;

typedef struct {
    Cell from;
    Goal goal;
    int (*toll)(const void *context, Cell place); // optional: an extra cost for a cell
    const void *context;
    int budget; // how many cells the search may settle, or 0 for no limit
    int limit;  // the most that the path may cost, or 0 for any amount
} PathQuery;

static inline bool goal_is_met(const Grid *grid, Goal goal, Cell at)
{
    const int distance = cell_distance(at, goal.place);
    if (distance == 0 || distance > goal.within)
        return distance == 0;
    return goal.within == 1 ? cells_are_beside(grid, at, goal.place)
                            : line_is_clear(grid, at, goal.place);
}

static inline int goal_least_cost(Goal goal, Cell from)
{
    return bt_max(cell_distance(from, goal.place) - goal.within, 0);
}

/* Returns true if there is a path within the limits, and sets `end` to a cheapest path's end. */
bool find_path(Search *search, const Ground *ground, const PathQuery *query, Cell *end);

#endif
