#include "game/grid/distance_field.h"

/* Capped, so that all of a wide goal's cells start with one priority. */
static int guess(const BtField *field, BtPlace place)
{
    return bt_min(bt_distance(place, field->first_asker), field->longest_guess);
}

static void offer_goal_cells(BtField *field, const BtBitmap *cells)
{
    BtSearch *search = &field->search;
    BT_EACH_NEAR (place, cells, field->goal.place, field->goal.within) {
        if (bt_goal_is_met(&search->ground->grid, field->goal, place))
            bt_search_offer(search, place, 0, 0, field->longest_guess);
    }
}

void bt_field_start(BtField *field, const BtGround *ground, BtGoal goal, BtPlace first_asker)
{
    field->goal = goal;
    field->first_asker = first_asker;
    field->longest_guess = bt_least_cost_left(goal, first_asker);
    bt_search_clear(&field->search, ground, field->longest_guess);
    offer_goal_cells(field, &ground->easy);
    offer_goal_cells(field, &ground->slow);
}

void bt_field_release(BtField *field)
{
    bt_search_release(&field->search);
}

/* Gives false when there is nothing left to settle. */
static bool spread(BtField *field)
{
    BtSearch *search = &field->search;
    BtPlace at;
    if (!bt_search_settle_next(search, &at))
        return false;
    const int cost = bt_search_cost(search, at) + bt_search_step_cost(search, at);
    for (unsigned ways = bt_search_openings(search, at, cost); ways; ways &= ways - 1) {
        const int direction = __builtin_ctz(ways);
        const BtPlace next = bt_step(at, direction);
        bt_search_offer(search, next, cost, direction, cost + guess(field, next));
    }
    return true;
}

/* For a cell that cannot cost less than `cost`: whether it costs just that. */
static bool costs_just(BtField *field, BtPlace place, int cost)
{
    const int priority = cost + guess(field, place);
    while (bt_search_cost(&field->search, place) > cost && field->search.priority <= priority &&
           spread(field))
        continue;
    return bt_search_cost(&field->search, place) == cost;
}

/* The straightest of the steps that lie on a cheapest way. */
static int best_step(BtField *field, BtPlace at, int cost)
{
    const BtGround *ground = field->search.ground;
    const unsigned exits = bt_exits(ground, at);
    const int ahead = bt_direction(at, field->goal.place);
    for (int i = 0;; i++) {
        const int direction = bt_fanned(ahead, i);
        const BtPlace next = bt_step(at, direction);
        if ((exits >> direction & 1) &&
            costs_just(field, next, cost - bt_ground_cost(ground, next)))
            return direction;
    }
}

int bt_field_trace(BtField *field, BtPlace from, uint8_t *directions, int room)
{
    while (!bt_search_is_settled(&field->search, from)) {
        if (!spread(field))
            return BT_UNREACHED;
    }
    int length = 0;
    for (int cost = bt_search_cost(&field->search, from); cost > 0; length++) {
        const int direction = best_step(field, from, cost);
        if (length < room)
            directions[length] = (uint8_t)direction;
        from = bt_step(from, direction);
        cost -= bt_ground_cost(field->search.ground, from);
    }
    return length;
}
