#include "game/grid/distance_field.h"

/* The A* heuristic. It is capped so that, when the goal is an area, all of its cells start with the
 * same priority. */
static int guess(const DistanceField *field, Cell place)
{
    return bt_min(cell_distance(place, field->first_asker), field->longest_guess);
}

static void offer_goal_cells(DistanceField *field, const Bitmap *cells)
{
    Search *search = &field->search;
    EACH_NEAR (place, cells, field->goal.place, field->goal.within) {
        if (goal_is_met(&search->ground->grid, field->goal, place))
            search_offer(search, place, 0, 0, field->longest_guess);
    }
}

void distance_field_start(DistanceField *field, const Ground *ground, Goal goal, Cell first_asker)
{
    field->goal = goal;
    field->first_asker = first_asker;
    field->longest_guess = goal_least_cost(goal, first_asker);
    search_clear(&field->search, ground, field->longest_guess);
    offer_goal_cells(field, &ground->easy);
    offer_goal_cells(field, &ground->slow);
}

void distance_field_release(DistanceField *field)
{
    search_release(&field->search);
}

/* Returns false when there is nothing left to settle. */
static bool spread(DistanceField *field)
{
    Search *search = &field->search;
    Cell at;
    if (!search_settle_next(search, &at))
        return false;
    const int cost = search_cost(search, at) + search_step_cost(search, at);
    for (unsigned ways = search_openings(search, at, cost); ways; ways &= ways - 1) {
        const int direction = __builtin_ctz(ways);
        const Cell next = cell_step(at, direction);
        search_offer(search, next, cost, direction, cost + guess(field, next));
    }
    return true;
}

/* Whether the cell costs exactly `cost`, given that it cannot cost less. */
static bool costs_just(DistanceField *field, Cell place, int cost)
{
    const int priority = cost + guess(field, place);
    while (search_cost(&field->search, place) > cost && field->search.priority <= priority &&
           spread(field))
        continue;
    return search_cost(&field->search, place) == cost;
}

/* Returns the direction of a step from `at` along a cheapest path. Among several, it picks the one
 * that points most directly at the goal. */
static int best_step(DistanceField *field, Cell at, int cost)
{
    const Ground *ground = field->search.ground;
    const unsigned exits = ground_exits(ground, at);
    const int ahead = direction_towards(at, field->goal.place);
    for (int i = 0;; i++) {
        const int direction = direction_fanned(ahead, i);
        const Cell next = cell_step(at, direction);
        if ((exits >> direction & 1) && costs_just(field, next, cost - ground_cost(ground, next)))
            return direction;
    }
}

int distance_field_trace(DistanceField *field, Cell from, uint8_t *directions, int room)
{
    while (!search_is_settled(&field->search, from)) {
        if (!spread(field))
            return UNREACHED;
    }
    int length = 0;
    for (int cost = search_cost(&field->search, from); cost > 0; length++) {
        const int direction = best_step(field, from, cost);
        if (length < room)
            directions[length] = (uint8_t)direction;
        from = cell_step(from, direction);
        cost -= ground_cost(field->search.ground, from);
    }
    return length;
}
