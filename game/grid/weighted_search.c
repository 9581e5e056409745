#include "game/grid/weighted_search.h"

#include <math.h>
#include <stdlib.h>

void weighted_search_release(WeightedSearch *search)
{
    free(search->cells);
    free(search->frontier.items);
}

static bool comes_first(FrontierCell a, FrontierCell b)
{
    return a.priority != b.priority ? a.priority < b.priority : a.order > b.order;
}

static void push(WeightedSearch *search, FrontierCell cell)
{
    int index = search->frontier.count;
    (void)BT_PUSH(search->frontier);
    FrontierCell *heap = search->frontier.items;
    for (; index > 0 && comes_first(cell, heap[(index - 1) / 2]); index = (index - 1) / 2)
        heap[index] = heap[(index - 1) / 2];
    heap[index] = cell;
}

static Cell pop(WeightedSearch *search)
{
    FrontierCell *heap = search->frontier.items;
    const Cell first = heap[0].place;
    const int count = --search->frontier.count;
    int index = 0;
    for (int child = 1; child < count; child = 2 * index + 1) {
        child += child + 1 < count && comes_first(heap[child + 1], heap[child]);
        if (!comes_first(heap[child], heap[count]))
            break;
        heap[index] = heap[child];
        index = child;
    }
    heap[index] = heap[count];
    return first;
}

static void offer_neighbours(WeightedSearch *search, const Ground *ground,
                             const WeightedQuery *query, Cell at)
{
    const double cost_here = search->cells[grid_index(&ground->grid, at)].cost;
    const unsigned exits = ground_exits(ground, at);
    const int ahead = direction_towards(at, query->goal.place);
    for (int i = DIRECTION_COUNT - 1; i >= 0; i--) { // the straightest steps come last
        const int direction = direction_fanned(ahead, i);
        if (!(exits >> direction & 1))
            continue;
        const Cell next = cell_step(at, direction);
        WeightedCell *cell = &search->cells[grid_index(&ground->grid, next)];
        if (cell->search != search->number)
            *cell = (WeightedCell){search->number,
                                   .entry_cost = query->entry_cost(query->context, next),
                                   .cost = INFINITY};
        const double cost = cost_here + cell->entry_cost + (ground_cost(ground, next) - 1);
        if (cell->is_settled || cost >= cell->cost)
            continue;
        cell->cost = cost;
        cell->came_by = (uint8_t)direction;
        push(search, (FrontierCell){cost + goal_least_cost(query->goal, next),
                                    search->settled * DIRECTION_COUNT - i, next});
    }
}

static Cell step_back(const WeightedSearch *search, const Grid *grid, Cell place)
{
    return cell_step(place, direction_turned(search->cells[grid_index(grid, place)].came_by,
                                             DIRECTION_COUNT / 2));
}

static int trace(const WeightedSearch *search, const Grid *grid, Cell from, Cell end,
                 uint8_t *directions, int room)
{
    int length = 0;
    for (Cell at = end; !same_cell(at, from); at = step_back(search, grid, at))
        length++;
    for (int step = length - 1; step >= 0; step--, end = step_back(search, grid, end)) {
        if (step < room)
            directions[step] = search->cells[grid_index(grid, end)].came_by;
    }
    return length;
}

int find_cheapest_path(WeightedSearch *search, const Ground *ground, const WeightedQuery *query,
                       uint8_t *directions, int room)
{
    const Grid *grid = &ground->grid;
    if (!search->cells)
        search->cells = bt_allocate(grid->width * grid->height, sizeof *search->cells);
    search->frontier.count = search->settled = 0;
    search->cells[grid_index(grid, query->from)] = (WeightedCell){.search = ++search->number};
    push(search, (FrontierCell){.place = query->from});
    while (search->frontier.count > 0 && search->settled < query->budget) {
        const Cell at = pop(search);
        WeightedCell *cell = &search->cells[grid_index(grid, at)];
        if (cell->is_settled)
            continue;
        cell->is_settled = true;
        search->settled++;
        if (goal_is_met(grid, query->goal, at))
            return trace(search, grid, query->from, at, directions, room);
        offer_neighbours(search, ground, query, at);
    }
    return UNREACHED;
}
