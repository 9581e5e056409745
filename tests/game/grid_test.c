/* Sight lines and paths, on seeded random grids. */
#include "ai/base/random.h"
#include "game/grid/distance_field.h"
#include "game/grid/search.h"
#include "game/grid/sightlines.h"
#include "game/grid/sweep.h"
#include "game/grid/wave.h"
#include "tests/support/testing.h"

enum {
    SIDE = 13,
    CELLS = SIDE * SIDE,
    GRIDS = 30,
};

static const StepCosts costs = {.of = {0, 1, 3}};

static Grid random_grid(uint8_t *cells, uint64_t seed)
{
    BtRandom random = {seed};
    for (int i = 0; i < CELLS; i++) {
        const int roll = bt_random_below(&random, 10);
        cells[i] = roll < 2 ? 0 : roll < 9 ? 1 : 2;
    }
    return (Grid){SIDE, SIDE, cells, .opaque = 1, .corners = 1};
}

static BtPlace place_of(int index)
{
    return cell_at(index % SIDE, index / SIDE);
}

static bool crosses_only_open_cells(const Grid *grid, BtPlace a, BtPlace b)
{
    for (int step = 1; step < cell_distance(a, b); step++) {
        if (grid_is(grid, grid->opaque, line_cell(grid, a, b, step)))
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
        const Grid grid = random_grid(cells, seed);
        Grid turned = grid;
        turned.cells = turned_cells;
        for (int i = 0; i < CELLS; i++)
            turned_cells[i % SIDE * SIDE + SIDE - 1 - i / SIDE] = cells[i];
        for (int pair = 0; pair < CELLS * CELLS; pair++) {
            const BtPlace a = place_of(pair / CELLS);
            const BtPlace b = place_of(pair % CELLS);
            const bool is_clear = line_is_clear(&grid, a, b);
            assert_int_equal(is_clear, line_is_clear(&grid, b, a));
            assert_int_equal(is_clear, line_is_clear(&turned, cell_at(SIDE - 1 - a.y, a.x),
                                                     cell_at(SIDE - 1 - b.y, b.x)));
            assert_int_equal(is_clear, crosses_only_open_cells(&grid, a, b));
            clear += is_clear;
        }
    }
    assert_in_range(clear, GRIDS * CELLS * CELLS / 5, GRIDS * CELLS * CELLS * 4 / 5);
}

/* The slow, plain way: relax every step until nothing changes. */
static void true_costs(const Grid *grid, BtPlace from, int *best)
{
    for (int i = 0; i < CELLS; i++)
        best[i] = same_cell(place_of(i), from) ? 0 : UNREACHED;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = 0; i < CELLS * DIRECTION_COUNT; i++) {
            const BtPlace next = cell_step(place_of(i % CELLS), i / CELLS);
            const int step = costs.of[grid_kind(grid, next)];
            if (step == 0 || best[i % CELLS] == UNREACHED ||
                !cells_are_beside(grid, place_of(i % CELLS), next) ||
                best[i % CELLS] + step >= best[grid_index(grid, next)])
                continue;
            best[grid_index(grid, next)] = best[i % CELLS] + step;
            has_changed = true;
        }
    }
}

static int cost_of_walking(const Grid *grid, const Search *search, BtPlace from, BtPlace end)
{
    uint8_t steps[CELLS];
    const int length = search_trace(search, end, steps, CELLS);
    int cost = 0;
    for (int i = 0; i < length; i++) {
        assert_true(cells_are_beside(grid, from, cell_step(from, steps[i])));
        from = cell_step(from, steps[i]);
        cost += costs.of[grid_kind(grid, from)];
    }
    assert_true(same_cell(from, end));
    return cost;
}

static void paths_and_floods_are_cheapest_and_cut_no_corner(void **state)
{
    Search search = {0};
    for (uint64_t seed = 0; seed < GRIDS; seed++) {
        uint8_t cells[CELLS];
        const Grid grid = random_grid(cells, seed);
        const BtPlace from = place_of((int)seed * 5);
        int best[CELLS];
        true_costs(&grid, from, best);
        Ground ground = ground_create(grid, costs);
        flood_fill(&search, &ground, from, 9);
        for (int i = 0; i < CELLS; i++)
            assert_int_equal(search_cost(&search, place_of(i)), best[i] <= 9 ? best[i] : UNREACHED);
        for (int i = 0; i < CELLS; i++) {
            BtPlace end;
            const bool is_found = find_path(
                &search, &ground, &(PathQuery){from, .goal = {.place = place_of(i)}}, &end);
            assert_int_equal(is_found ? cost_of_walking(&grid, &search, from, end) : UNREACHED,
                             best[i]);
        }
        ground_release(&ground);
    }
    search_release(&search);
}

/* Wider than a word, so that rows cross from one to the next. */
enum {
    WIDTH = 150,
    HEIGHT = 70,
};

static Ground wide_ground(uint8_t *cells, BtRandom *random)
{
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int roll = bt_random_below(random, 20);
        cells[i] = roll < 5 ? 0 : roll < 19 ? 1 : 2;
    }
    return ground_create((Grid){WIDTH, HEIGHT, cells, .opaque = 1, .corners = 1}, costs);
}

static BtPlace wide_place(int index)
{
    return cell_at(index % WIDTH, index / WIDTH);
}

static BtPlace any_open_place(const Ground *ground, BtRandom *random)
{
    for (;;) {
        const BtPlace place = wide_place(bt_random_below(random, WIDTH * HEIGHT));
        if (ground_cost(ground, place) > 0)
            return place;
    }
}

/* Returns what the steps cost, and moves `at` along them. */
static int walk(const Ground *ground, BtPlace *at, const uint8_t *steps, int length)
{
    int cost = 0;
    for (int i = 0; i < length; i++) {
        assert_true(cells_are_beside(&ground->grid, *at, cell_step(*at, steps[i])));
        *at = cell_step(*at, steps[i]);
        assert_int_not_equal(ground_cost(ground, *at), 0);
        cost += ground_cost(ground, *at);
    }
    return cost;
}

static void a_wave_finds_the_costs_that_a_flood_does_as_the_ground_changes(void **state)
{
    uint8_t cells[WIDTH * HEIGHT];
    BtRandom random = {1};
    Ground ground = wide_ground(cells, &random);
    Search flood = {0};
    Wave wave = {0};
    for (int round = 0; round < GRIDS; round++) {
        const BtPlace from = any_open_place(&ground, &random);
        flood_fill(&flood, &ground, from, WAVE_LIMIT);
        wave_start(&wave, &ground, from);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int cost = wave_reach(&wave, wide_place(i), WAVE_LIMIT);
            assert_int_equal(cost, search_cost(&flood, wide_place(i)));
            if (cost == UNREACHED)
                continue;
            uint8_t steps[WAVE_LIMIT];
            BtPlace at = from;
            const int length = wave_trace(&wave, wide_place(i), steps);
            assert_int_equal(walk(&ground, &at, steps, length), cost);
            assert_true(same_cell(at, wide_place(i)));
        }
        for (int change = 0; change < 200; change++) {
            const int index = bt_random_below(&random, WIDTH * HEIGHT);
            cells[index] = (uint8_t)bt_random_below(&random, 3);
            ground_update(&ground, wide_place(index));
        }
    }
    wave_release(&wave);
    search_release(&flood);
    ground_release(&ground);
}

static void a_shared_field_gives_a_cheapest_way_whoever_asked_before(void **state)
{
    uint8_t cells[WIDTH * HEIGHT];
    BtRandom random = {2};
    Ground ground = wide_ground(cells, &random);
    Search search = {0};
    DistanceField shared = {0};
    DistanceField own = {0};
    int found = 0;
    for (int round = 0; round < 100; round++) {
        const BtPlace from = any_open_place(&ground, &random);
        if (round % 10 == 0)
            distance_field_start(&shared, &ground,
                                 (Goal){any_open_place(&ground, &random), round / 10}, from);
        distance_field_start(&own, &ground, shared.goal, from);
        uint8_t steps[WIDTH * HEIGHT] = {0};
        uint8_t own_steps[WIDTH * HEIGHT] = {0};
        const int length = distance_field_trace(&shared, from, steps, WIDTH * HEIGHT);
        assert_int_equal(length, distance_field_trace(&own, from, own_steps, WIDTH * HEIGHT));
        assert_memory_equal(steps, own_steps, sizeof steps);

        BtPlace end;
        const PathQuery query = {from, .goal = shared.goal};
        assert_int_equal(find_path(&search, &ground, &query, &end), length != UNREACHED);
        if (length == UNREACHED)
            continue;
        BtPlace at = from;
        assert_int_equal(walk(&ground, &at, steps, length), search_cost(&search, end));
        assert_true(goal_is_met(&ground.grid, shared.goal, at));
        found++;
    }
    assert_in_range(found, 50, 100);
    distance_field_release(&shared);
    distance_field_release(&own);
    search_release(&search);
    ground_release(&ground);
}

static void a_scan_finds_each_set_cell_of_its_square_once(void **state)
{
    uint8_t cells[WIDTH * HEIGHT];
    BtRandom random = {3};
    Ground ground = wide_ground(cells, &random);
    for (int round = 0; round < 200; round++) {
        const int x = bt_random_below(&random, 3 * WIDTH) - WIDTH;
        const BtPlace centre = cell_at(x, bt_random_below(&random, 3 * HEIGHT) - HEIGHT);
        int visits[WIDTH * HEIGHT] = {0};
        EACH_NEAR (place, &ground.slow, centre, round)
            visits[grid_index(&ground.grid, place)]++;
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            assert_int_equal(visits[i],
                             cells[i] == 2 && cell_distance(centre, wide_place(i)) <= round);
    }
    ground_release(&ground);
}

static void short_sight_lines_are_read_as_they_are_walked_as_the_grid_changes(void **state)
{
    BtRandom random = {4};
    uint8_t cells[CELLS];
    const Grid grid = random_grid(cells, 4);
    Sightlines *lines = sightlines_create(grid);
    for (int round = 0; round < GRIDS; round++) {
        for (int pair = 0; pair < CELLS * CELLS; pair++) {
            const BtPlace a = place_of(pair / CELLS);
            const BtPlace b = place_of(pair % CELLS);
            assert_int_equal(sightline_is_clear(lines, a, b), line_is_clear(&grid, a, b));
        }
        for (int change = 0; change < 40; change++) {
            const int index = bt_random_below(&random, CELLS);
            cells[index] = bt_random_below(&random, 5) > 0;
            sightlines_update(lines, place_of(index));
        }
    }
    assert_false(sightline_is_clear(lines, cell_at(0, 0), cell_at(-1, 0)));
    sightlines_destroy(lines);
}

static void a_sweep_counts_the_steps_that_a_flood_does_as_the_ground_changes(void **state)
{
    uint8_t cells[WIDTH * HEIGHT];
    BtRandom random = {5};
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        cells[i] = bt_random_below(&random, 100) < 50;
    Ground ground = ground_create((Grid){WIDTH, HEIGHT, cells}, costs);
    Search flood = {0};
    int winding = 0;
    for (int round = 0; round < 10; round++) {
        const BtPlace from = any_open_place(&ground, &random);
        const int limit = round % 2 == 0 ? SWEEP_LIMIT : 4 * round;
        flood_fill(&flood, &ground, from, limit);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const BtPlace to = wide_place(i);
            const int cost = search_cost(&flood, to);
            if (cells[i])
                assert_int_equal(sweep_steps(&ground, from, to, limit), cost);
            winding += cost != UNREACHED && cost > cell_distance(from, to) + 10;
        }
        for (int change = 0; change < 1000; change++) {
            const int index = bt_random_below(&random, WIDTH * HEIGHT);
            cells[index] = !cells[index];
            ground_update(&ground, wide_place(index));
        }
    }
    assert_true(winding > 1000);
    search_release(&flood);
    ground_release(&ground);
}

static void a_sweep_has_room_for_the_widest_way_on_either_side(void **state)
{
    for (int shape = 0; shape < 4; shape++) {
        // A hairpin, whose ends lie level with each other or one cell apart.
        const int side = shape % 2 == 0 ? 1 : -1;
        const BtPlace from = {WIDTH / 2, 0};
        const BtPlace to = cell_at(WIDTH / 2 + side * (shape / 2), 2);
        const int bend = WIDTH / 2 + side * (SWEEP_LIMIT + shape / 2) / 2;
        uint8_t cells[WIDTH * HEIGHT] = {0};
        for (int x = WIDTH / 2; x != bend; x += side)
            cells[x] = cells[2 * WIDTH + x] = 1;
        cells[WIDTH + bend] = 1;
        Ground ground = ground_create((Grid){WIDTH, HEIGHT, cells}, costs);
        assert_int_equal(sweep_steps(&ground, from, to, SWEEP_LIMIT), SWEEP_LIMIT - 1 + shape / 2);
        ground_release(&ground);
    }
}

static void a_wave_is_right_as_far_as_it_says_that_it_is_sure(void **state)
{
    uint8_t cells[WIDTH * HEIGHT];
    BtRandom random = {6};
    Search flood = {0};
    Wave wave = {0};
    int roundabout = 0;
    for (int round = 0; round < 20; round++) {
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            cells[i] = bt_random_below(&random, 100) < 46;
        Ground ground = ground_create((Grid){WIDTH, HEIGHT, cells}, costs);
        const BtPlace from = any_open_place(&ground, &random);
        flood_fill(&flood, &ground, from, UNREACHED);
        wave_start(&wave, &ground, from);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int limit = wave_surest_limit(&wave, wide_place(i));
            const int cost = search_cost(&flood, wide_place(i));
            assert_int_equal(wave_reach(&wave, wide_place(i), limit),
                             cost <= limit ? cost : UNREACHED);
            roundabout += cost > WAVE_LIMIT && cost <= limit;
        }
        ground_release(&ground);
    }
    assert_true(roundabout > 100);
    wave_release(&wave);
    search_release(&flood);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_clear_both_ways_or_neither_however_the_map_is_turned),
        cmocka_unit_test(paths_and_floods_are_cheapest_and_cut_no_corner),
        cmocka_unit_test(a_wave_finds_the_costs_that_a_flood_does_as_the_ground_changes),
        cmocka_unit_test(a_shared_field_gives_a_cheapest_way_whoever_asked_before),
        cmocka_unit_test(a_scan_finds_each_set_cell_of_its_square_once),
        cmocka_unit_test(short_sight_lines_are_read_as_they_are_walked_as_the_grid_changes),
        cmocka_unit_test(a_sweep_counts_the_steps_that_a_flood_does_as_the_ground_changes),
        cmocka_unit_test(a_sweep_has_room_for_the_widest_way_on_either_side),
        cmocka_unit_test(a_wave_is_right_as_far_as_it_says_that_it_is_sure),
    };
    return RUN_TESTS(tests);
}
