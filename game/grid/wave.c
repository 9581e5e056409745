#include "game/grid/wave.h"
#include "game/grid/line.h"

#include <assert.h>
#include <string.h>

enum {
    FIRST_FETCH = 14, // most waves stop within this radius, so fetch only this much at first
};

static int row_of(const Wave *wave, Cell place)
{
    return place.y - wave->origin.y + WAVE_MIDDLE;
}

static uint64_t bit_of(const Wave *wave, Cell place)
{
    return UINT64_C(1) << (place.x - wave->origin.x + WAVE_LIMIT);
}

/* The cell of the lowest set bit in that row. */
static Cell first_place(const Wave *wave, int row, uint64_t bits)
{
    return cell_at(wave->origin.x - WAVE_LIMIT + __builtin_ctzll(bits),
                   wave->origin.y - WAVE_MIDDLE + row);
}

static void fetch_rows(const Wave *wave, const Bitmap *bitmap, uint64_t *rows, int first, int last)
{
    const int top = wave->origin.y - WAVE_MIDDLE;
    const int first_on_grid = bt_max(first, -top);
    const int last_on_grid = bt_min(last, bitmap->height - 1 - top);
    memset(rows + first, 0, (size_t)(last - first + 1) * sizeof *rows);
    if (first_on_grid <= last_on_grid && bitmap->count > 0)
        bitmap_rows(bitmap, cell_at(wave->origin.x - WAVE_LIMIT, top + first_on_grid),
                    last_on_grid - first_on_grid + 1, rows + first_on_grid);
}

static void ease_slow_cells(Wave *wave, int first, int last)
{
    for (int row = first; wave->counts_steps && row <= last; row++) {
        wave->easy[row] |= wave->slow[row];
        wave->slow[row] = 0;
    }
}

static void fetch_ground(Wave *wave, int first, int last)
{
    fetch_rows(wave, &wave->ground->easy, wave->easy, first, last);
    fetch_rows(wave, &wave->ground->slow, wave->slow, first, last);
    fetch_rows(wave, &wave->ground->rounded, wave->rounded, first, last);
    ease_slow_cells(wave, first, last);
}

void wave_start(Wave *wave, const Ground *ground, Cell origin)
{
    const bool is_on_grid = grid_contains(&ground->grid, origin);
    wave->ground = ground;
    wave->origin = origin;
    wave->cost = 0;
    wave->counts_steps = false;
    wave->delays.count = 0;
    wave->reached[0][WAVE_MIDDLE] = is_on_grid ? bit_of(wave, origin) : 0;
    if (is_on_grid)
        fetch_ground(wave, WAVE_MIDDLE - FIRST_FETCH, WAVE_MIDDLE + FIRST_FETCH);
}

void wave_count_steps(Wave *wave)
{
    assert(wave->cost == 0);
    wave->counts_steps = true;
    ease_slow_cells(wave, WAVE_MIDDLE - FIRST_FETCH, WAVE_MIDDLE + FIRST_FETCH);
}

void wave_release(Wave *wave)
{
    free(wave->delays.items);
    memset(wave, 0, sizeof *wave);
}

void wave_bar(Wave *wave, Cell place)
{
    assert(wave->cost == 0);
    wave->easy[row_of(wave, place)] &= ~bit_of(wave, place);
    wave->slow[row_of(wave, place)] &= ~bit_of(wave, place);
}

/* Two rows, for SIMD. */
typedef uint64_t RowPair __attribute__((vector_size(2 * sizeof(uint64_t))));

static RowPair pair_at(const uint64_t *rows, int first)
{
    RowPair pair;
    memcpy(&pair, &rows[first], sizeof pair);
    return pair;
}

static RowPair sideways(RowPair bits)
{
    return bits << 1 | bits >> 1;
}

/* The cells of two rows that are adjacent to any of `cells`. A diagonal step is allowed only if
 * both cells that it passes between are in `rounded`. */
static inline RowPair beside(const uint64_t *cells, const uint64_t *rounded, int row)
{
    const RowPair above = pair_at(cells, row - 1);
    const RowPair below = pair_at(cells, row + 1);
    const RowPair level = pair_at(rounded, row);
    return above | below | sideways(pair_at(cells, row)) |
           (sideways(above & level) & pair_at(rounded, row - 1)) |
           (sideways(below & level) & pair_at(rounded, row + 1));
}

static void enter_slow_cells(Wave *wave)
{
    const int cost = wave->cost;
    for (int row = WAVE_MIDDLE - wave_radius(cost); row <= WAVE_MIDDLE + wave_radius(cost); row++) {
        uint64_t met = wave->slow[row] & beside(wave->reached[cost - 1], wave->rounded, row)[0];
        wave->slow[row] &= ~met;
        for (; met; met &= met - 1) {
            const Cell place = first_place(wave, row, met);
            *BT_PUSH(wave->delays) = (Delay){place, cost - 1 + ground_cost(wave->ground, place)};
        }
    }
    for (int i = 0; i < wave->delays.count; i++) {
        const Delay delay = wave->delays.items[i];
        if (delay.cost == cost)
            wave->reached[cost][row_of(wave, delay.place)] |= bit_of(wave, delay.place);
    }
}

void wave_spread(Wave *wave)
{
    assert(wave->cost < WAVE_ROUND_TRIP);
    const int cost = ++wave->cost;
    if (cost == FIRST_FETCH + 1 && wave->reached[0][WAVE_MIDDLE]) {
        fetch_ground(wave, WAVE_MIDDLE - WAVE_LIMIT, WAVE_MIDDLE - cost);
        fetch_ground(wave, WAVE_MIDDLE + cost, WAVE_MIDDLE + WAVE_LIMIT);
    }
    const uint64_t *before = wave->reached[cost - 1];
    const int radius = wave_radius(cost);
    for (int row = WAVE_MIDDLE - radius; row <= WAVE_MIDDLE + radius; row += 2) {
        const RowPair after =
            pair_at(before, row) | (beside(before, wave->rounded, row) & pair_at(wave->easy, row));
        memcpy(&wave->reached[cost][row], &after, sizeof after);
    }
    if (wave->ground->slow.count > 0)
        enter_slow_cells(wave);
}

void wave_yield(Wave *wave, const Wave *rival)
{
    const int cost = wave->cost;
    const int across = rival->origin.x - wave->origin.x;
    const int down = rival->origin.y - wave->origin.y;
    if (abs(across) > 2 * cost)
        return;
    const uint64_t *rivals = rival->reached[bt_min(cost, rival->cost)];
    const int last = WAVE_MIDDLE + bt_min(cost, down + cost);
    for (int row = WAVE_MIDDLE + bt_max(-cost, down - cost); row <= last; row++) {
        const uint64_t lost = rivals[row - down] << bt_max(across, 0) >> bt_max(-across, 0);
        wave->reached[cost][row] &= ~lost | wave->reached[cost - 1][row];
    }
}

int wave_cost(const Wave *wave, Cell place)
{
    if (!wave_has(wave, place, wave->cost))
        return UNREACHED;
    int cost = cell_distance(wave->origin, place);
    while (!wave_has(wave, place, cost))
        cost++;
    return cost;
}

int wave_reach(Wave *wave, Cell place, int limit)
{
    while (wave->cost < limit && !wave_has(wave, place, wave->cost))
        wave_spread(wave);
    const int cost = wave_cost(wave, place);
    return cost <= limit ? cost : UNREACHED;
}

int wave_surest_limit(const Wave *wave, Cell place)
{
    const int distance = cell_distance(wave->origin, place);
    return distance <= WAVE_LIMIT ? WAVE_ROUND_TRIP - distance - 1 : 0;
}

bool wave_has_died(const Wave *wave)
{
    assert(wave->counts_steps && wave->cost > 0);
    const int cost = wave_radius(wave->cost);
    return memcmp(&wave->reached[cost][WAVE_MIDDLE - cost],
                  &wave->reached[cost - 1][WAVE_MIDDLE - cost],
                  (size_t)(2 * cost + 1) * sizeof(uint64_t)) == 0;
}

void wave_ring(const Wave *wave, int cost, Cells *ring)
{
    assert(cost <= wave->cost);
    ring->count = 0;
    for (int row = WAVE_MIDDLE - cost; row <= WAVE_MIDDLE + cost; row++) {
        uint64_t bits = wave->reached[cost][row] & ~(cost > 0 ? wave->reached[cost - 1][row] : 0);
        for (; bits; bits &= bits - 1)
            cells_add(ring, first_place(wave, row, bits));
    }
}

/* The direction to a neighbour of `at` that costs at most `cost`, preferring the direction of the
 * origin. */
static int way_back(const Wave *wave, Cell at, int cost)
{
    const int home = direction_towards(at, wave->origin);
    for (int i = 0;; i++) {
        const int direction = direction_fanned(home, i);
        const Cell back = cell_step(at, direction);
        if (wave_has(wave, back, cost) && cells_are_beside(&wave->ground->grid, at, back))
            return direction;
    }
}

int wave_trace(const Wave *wave, Cell end, uint8_t directions[WAVE_LIMIT])
{
    uint8_t backwards[WAVE_LIMIT];
    int length = 0;
    for (int cost = wave_cost(wave, end); cost > 0; length++) {
        cost -= ground_cost(wave->ground, end);
        backwards[length] = (uint8_t)way_back(wave, end, cost);
        end = cell_step(end, backwards[length]);
    }
    for (int i = 0; i < length; i++)
        directions[i] = (uint8_t)direction_reversed(backwards[length - 1 - i]);
    return length;
}
