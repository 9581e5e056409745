/* Sight lines and paths, on seeded random grids. */
#include "ai/core/random.h"
#include "ai/grid/search.h"
#include "tests/support/testing.h"

enum {
    SIDE = 13,
    CELLS = SIDE * SIDE,
    GRIDS = 30,
};

static const BtCosts costs = {.of = {0, 1, 3}};

static BtGrid random_grid(uint8_t *cells, uint64_t seed)
{
    BtRandom random = {seed};
    for (int i = 0; i < CELLS; i++) {
        const int roll = bt_random_below(&random, 10);
        cells[i] = roll < 2 ? 0 : roll < 9 ? 1 : 2;
    }
    return (BtGrid){SIDE, SIDE, cells, .opaque = 1, .corners = 1};
}

static BtPlace place_of(int index)
{
    return bt_place_at(index % SIDE, index / SIDE);
}

static bool crosses_only_open_cells(const BtGrid *grid, BtPlace a, BtPlace b)
{
    for (int step = 1; step < bt_distance(a, b); step++) {
        if (bt_grid_is(grid, grid->opaque, bt_line_cell(grid, a, b, step)))
            return false;
    }
    return true;
}

static void a_line_is_clear_both_ways_or_neither_however_the_map_is_turned(void **state)
{
    int clear = 0;
    for (uint64_t seed = 0; seed < GRIDS; seed++) {
        uint8_t cells[CELLS];
        uint8_t turned_cells[CELLS];
        const BtGrid grid = random_grid(cells, seed);
        BtGrid turned = grid;
        turned.cells = turned_cells;
        for (int i = 0; i < CELLS; i++)
            turned_cells[i % SIDE * SIDE + SIDE - 1 - i / SIDE] = cells[i];
        for (int pair = 0; pair < CELLS * CELLS; pair++) {
            const BtPlace a = place_of(pair / CELLS);
            const BtPlace b = place_of(pair % CELLS);
            const bool is_clear = bt_line_is_clear(&grid, a, b);
            assert_int_equal(is_clear, bt_line_is_clear(&grid, b, a));
            assert_int_equal(is_clear, bt_line_is_clear(&turned, bt_place_at(SIDE - 1 - a.y, a.x),
                                                        bt_place_at(SIDE - 1 - b.y, b.x)));
            assert_int_equal(is_clear, crosses_only_open_cells(&grid, a, b));
            clear += is_clear;
        }
    }
    assert_in_range(clear, GRIDS * CELLS * CELLS / 5, GRIDS * CELLS * CELLS * 4 / 5);
}

/* The slow, plain way: relax every step until nothing changes. */
static void true_costs(const BtGrid *grid, BtPlace from, int *best)
{
    for (int i = 0; i < CELLS; i++)
        best[i] = bt_same_place(place_of(i), from) ? 0 : BT_UNREACHED;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = 0; i < CELLS * BT_DIRECTIONS; i++) {
            const BtPlace next = bt_step(place_of(i % CELLS), i / CELLS);
            const int step = costs.of[bt_grid_kind(grid, next)];
            if (step == 0 || best[i % CELLS] == BT_UNREACHED ||
                !bt_are_beside(grid, place_of(i % CELLS), next) ||
                best[i % CELLS] + step >= best[bt_grid_index(grid, next)])
                continue;
            best[bt_grid_index(grid, next)] = best[i % CELLS] + step;
            has_changed = true;
        }
    }
}

static int cost_of_walking(const BtGrid *grid, const BtSearch *search, BtPlace from, BtPlace end)
{
    uint8_t steps[CELLS];
    const int length = bt_search_trace(search, end, steps, CELLS);
    int cost = 0;
    for (int i = 0; i < length; i++) {
        assert_true(bt_are_beside(grid, from, bt_step(from, steps[i])));
        from = bt_step(from, steps[i]);
        cost += costs.of[bt_grid_kind(grid, from)];
    }
    assert_true(bt_same_place(from, end));
    return cost;
}

static void paths_and_floods_are_cheapest_and_cut_no_corner(void **state)
{
    BtSearch search = {0};
    for (uint64_t seed = 0; seed < GRIDS; seed++) {
        uint8_t cells[CELLS];
        const BtGrid grid = random_grid(cells, seed);
        const BtPlace from = place_of((int)seed * 5);
        int best[CELLS];
        true_costs(&grid, from, best);
        bt_flood(&search, &grid, &costs, from, 9);
        for (int i = 0; i < CELLS; i++)
            assert_int_equal(bt_search_cost(&search, place_of(i)),
                             best[i] <= 9 ? best[i] : BT_UNREACHED);
        for (int i = 0; i < CELLS; i++) {
            BtPlace end;
            const bool is_found = bt_find_path(
                &search, &grid, &(BtPathQuery){&costs, from, .goal = {.place = place_of(i)}}, &end);
            assert_int_equal(is_found ? cost_of_walking(&grid, &search, from, end) : BT_UNREACHED,
                             best[i]);
        }
    }
    bt_search_release(&search);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_clear_both_ways_or_neither_however_the_map_is_turned),
        cmocka_unit_test(paths_and_floods_are_cheapest_and_cut_no_corner),
    };
    return RUN_TESTS(tests);
}
