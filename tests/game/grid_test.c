/* Sight lines and paths, on seeded random grids. */
#include "ai/base/random.h"
#include "game/grid/distance_field.h"
#include "game/grid/wave.h"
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
        BtGround ground = bt_ground_create(grid, costs);
        bt_flood(&search, &ground, from, 9);
        for (int i = 0; i < CELLS; i++)
            assert_int_equal(bt_search_cost(&search, place_of(i)),
                             best[i] <= 9 ? best[i] : BT_UNREACHED);
        for (int i = 0; i < CELLS; i++) {
            BtPlace end;
            const bool is_found = bt_find_path(
                &search, &ground, &(BtPathQuery){from, .goal = {.place = place_of(i)}}, &end);
            assert_int_equal(is_found ? cost_of_walking(&grid, &search, from, end) : BT_UNREACHED,
                             best[i]);
        }
        bt_ground_release(&ground);
    }
    bt_search_release(&search);
}

/* Wider than a word, so that rows cross from one to the next. */
enum {
    WIDTH = 150,
    HEIGHT = 70,
};

static BtGround wide_ground(uint8_t *cells, BtRandom *random)
{
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int roll = bt_random_below(random, 20);
        cells[i] = roll < 5 ? 0 : roll < 19 ? 1 : 2;
    }
    return bt_ground_create((BtGrid){WIDTH, HEIGHT, cells, .opaque = 1, .corners = 1}, costs);
}

static BtPlace wide_place(int index)
{
    return bt_place_at(index % WIDTH, index / WIDTH);
}

static BtPlace any_open_place(const BtGround *ground, BtRandom *random)
{
    for (;;) {
        const BtPlace place = wide_place(bt_random_below(random, WIDTH * HEIGHT));
        if (bt_ground_cost(ground, place) > 0)
            return place;
    }
}

/* Gives what the steps cost, and moves `at` along them. */
static int walk(const BtGround *ground, BtPlace *at, const uint8_t *steps, int length)
{
    int cost = 0;
    for (int i = 0; i < length; i++) {
        assert_true(bt_are_beside(&ground->grid, *at, bt_step(*at, steps[i])));
        *at = bt_step(*at, steps[i]);
        assert_int_not_equal(bt_ground_cost(ground, *at), 0);
        cost += bt_ground_cost(ground, *at);
    }
    return cost;
}

static void a_wave_finds_the_costs_that_a_flood_does_as_the_ground_changes(void **state)
{
    uint8_t cells[WIDTH * HEIGHT];
    BtRandom random = {1};
    BtGround ground = wide_ground(cells, &random);
    BtSearch flood = {0};
    BtWave wave = {0};
    for (int round = 0; round < GRIDS; round++) {
        const BtPlace from = any_open_place(&ground, &random);
        bt_flood(&flood, &ground, from, BT_WAVE_LIMIT);
        bt_wave_start(&wave, &ground, from);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int cost = bt_wave_reach(&wave, wide_place(i), BT_WAVE_LIMIT);
            assert_int_equal(cost, bt_search_cost(&flood, wide_place(i)));
            if (cost == BT_UNREACHED)
                continue;
            uint8_t steps[BT_WAVE_LIMIT];
            BtPlace at = from;
            const int length = bt_wave_trace(&wave, wide_place(i), steps);
            assert_int_equal(walk(&ground, &at, steps, length), cost);
            assert_true(bt_same_place(at, wide_place(i)));
        }
        for (int change = 0; change < 200; change++) {
            const int index = bt_random_below(&random, WIDTH * HEIGHT);
            cells[index] = (uint8_t)bt_random_below(&random, 3);
            bt_ground_update(&ground, wide_place(index));
        }
    }
    bt_wave_release(&wave);
    bt_search_release(&flood);
    bt_ground_release(&ground);
}

static void a_shared_field_gives_a_cheapest_way_whoever_asked_before(void **state)
{
    uint8_t cells[WIDTH * HEIGHT];
    BtRandom random = {2};
    BtGround ground = wide_ground(cells, &random);
    BtSearch search = {0};
    BtField shared = {0};
    BtField own = {0};
    int found = 0;
    for (int round = 0; round < 100; round++) {
        const BtPlace from = any_open_place(&ground, &random);
        if (round % 10 == 0)
            bt_field_start(&shared, &ground, (BtGoal){any_open_place(&ground, &random), round / 10},
                           from);
        bt_field_start(&own, &ground, shared.goal, from);
        uint8_t steps[WIDTH * HEIGHT] = {0};
        uint8_t own_steps[WIDTH * HEIGHT] = {0};
        const int length = bt_field_trace(&shared, from, steps, WIDTH * HEIGHT);
        assert_int_equal(length, bt_field_trace(&own, from, own_steps, WIDTH * HEIGHT));
        assert_memory_equal(steps, own_steps, sizeof steps);

        BtPlace end;
        const BtPathQuery query = {from, .goal = shared.goal};
        assert_int_equal(bt_find_path(&search, &ground, &query, &end), length != BT_UNREACHED);
        if (length == BT_UNREACHED)
            continue;
        BtPlace at = from;
        assert_int_equal(walk(&ground, &at, steps, length), bt_search_cost(&search, end));
        assert_true(bt_goal_is_met(&ground.grid, shared.goal, at));
        found++;
    }
    assert_in_range(found, 50, 100);
    bt_field_release(&shared);
    bt_field_release(&own);
    bt_search_release(&search);
    bt_ground_release(&ground);
}

static void a_scan_finds_each_set_cell_of_its_square_once(void **state)
{
    uint8_t cells[WIDTH * HEIGHT];
    BtRandom random = {3};
    BtGround ground = wide_ground(cells, &random);
    for (int round = 0; round < 200; round++) {
        const int x = bt_random_below(&random, 3 * WIDTH) - WIDTH;
        const BtPlace centre = bt_place_at(x, bt_random_below(&random, 3 * HEIGHT) - HEIGHT);
        int visits[WIDTH * HEIGHT] = {0};
        BT_EACH_NEAR (place, &ground.slow, centre, round)
            visits[bt_grid_index(&ground.grid, place)]++;
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            assert_int_equal(visits[i],
                             cells[i] == 2 && bt_distance(centre, wide_place(i)) <= round);
    }
    bt_ground_release(&ground);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_clear_both_ways_or_neither_however_the_map_is_turned),
        cmocka_unit_test(paths_and_floods_are_cheapest_and_cut_no_corner),
        cmocka_unit_test(a_wave_finds_the_costs_that_a_flood_does_as_the_ground_changes),
        cmocka_unit_test(a_shared_field_gives_a_cheapest_way_whoever_asked_before),
        cmocka_unit_test(a_scan_finds_each_set_cell_of_its_square_once),
    };
    return RUN_TESTS(tests);
}
