#include "ai/grid/wave.h"

#include <assert.h>
#include <string.h>

static int row_of(const BtWave *wave, BtPlace place)
{
    return place.y - wave->origin.y + BT_WAVE_MIDDLE;
}

static uint64_t bit_of(const BtWave *wave, BtPlace place)
{
    return UINT64_C(1) << (place.x - wave->origin.x + BT_WAVE_LIMIT);
}

/* The place of the lowest of these bits. */
static BtPlace first_place(const BtWave *wave, int row, uint64_t bits)
{
    return bt_place_at(wave->origin.x - BT_WAVE_LIMIT + __builtin_ctzll(bits),
                       wave->origin.y - BT_WAVE_MIDDLE + row);
}

/* Rows are fetched as the wave comes to them, so a small wave costs little. */
static void fetch_row(BtWave *wave, int row)
{
    const BtGround *ground = wave->ground;
    const int left = wave->origin.x - BT_WAVE_LIMIT;
    const int y = wave->origin.y - BT_WAVE_MIDDLE + row;
    const bool is_on_grid = bt_grid_contains(&ground->grid, bt_place_at(wave->origin.x, y));
    wave->easy[row] = is_on_grid ? bt_bitmap_row(&ground->easy, left, y) : 0;
    wave->slow[row] = is_on_grid && ground->slow.count ? bt_bitmap_row(&ground->slow, left, y) : 0;
    wave->rounded[row] = is_on_grid ? bt_bitmap_row(&ground->rounded, left, y) : 0;
}

void bt_wave_start(BtWave *wave, const BtGround *ground, BtPlace origin)
{
    wave->ground = ground;
    wave->origin = origin;
    wave->cost = 0;
    wave->delays.count = 0;
    for (int row = BT_WAVE_MIDDLE - 1; row <= BT_WAVE_MIDDLE + 1; row++)
        fetch_row(wave, row);
    wave->reached[0][BT_WAVE_MIDDLE] =
        bt_grid_contains(&ground->grid, origin) ? bit_of(wave, origin) : 0;
}

void bt_wave_release(BtWave *wave)
{
    free(wave->delays.items);
    memset(wave, 0, sizeof *wave);
}

void bt_wave_bar(BtWave *wave, BtPlace place)
{
    wave->easy[row_of(wave, place)] &= ~bit_of(wave, place);
    wave->slow[row_of(wave, place)] &= ~bit_of(wave, place);
}

static uint64_t sideways(uint64_t bits)
{
    return bits << 1 | bits >> 1;
}

/* The cells of one row that are beside any of `cells`. A diagonal step needs both of the cells that
 * it passes between to be rounded. */
static inline uint64_t beside(const uint64_t *cells, const uint64_t *rounded, int row)
{
    const uint64_t from_above = sideways(cells[row - 1] & rounded[row]) & rounded[row - 1];
    const uint64_t from_below = sideways(cells[row + 1] & rounded[row]) & rounded[row + 1];
    return cells[row - 1] | cells[row + 1] | sideways(cells[row]) | from_above | from_below;
}

static void enter_slow_cells(BtWave *wave)
{
    const int cost = wave->cost;
    for (int row = BT_WAVE_MIDDLE - cost; row <= BT_WAVE_MIDDLE + cost; row++) {
        uint64_t met = wave->slow[row] & beside(wave->reached[cost - 1], wave->rounded, row);
        wave->slow[row] &= ~met;
        for (; met; met &= met - 1) {
            const BtPlace place = first_place(wave, row, met);
            *BT_PUSH(wave->delays) =
                (BtDelay){place, cost - 1 + bt_ground_cost(wave->ground, place)};
        }
    }
    for (int i = 0; i < wave->delays.count; i++) {
        const BtDelay delay = wave->delays.items[i];
        if (delay.cost == cost)
            wave->reached[cost][row_of(wave, delay.place)] |= bit_of(wave, delay.place);
    }
}

void bt_wave_spread(BtWave *wave)
{
    assert(wave->cost < BT_WAVE_LIMIT);
    const int cost = ++wave->cost;
    const int top = BT_WAVE_MIDDLE - cost;
    const int bottom = BT_WAVE_MIDDLE + cost;
    if (cost > 1) {
        fetch_row(wave, top);
        fetch_row(wave, bottom);
    }
    const uint64_t *restrict before = wave->reached[cost - 1];
    uint64_t *restrict after = wave->reached[cost];
    // An even count of rows, one more than it needs, lets the compiler do them in pairs.
    for (int row = top; row < top + 2 * (cost + 1); row++)
        after[row] = before[row] | (beside(before, wave->rounded, row) & wave->easy[row]);
    if (wave->ground->slow.count > 0)
        enter_slow_cells(wave);
}

void bt_wave_yield(BtWave *wave, const BtWave *rival)
{
    const int cost = wave->cost;
    const int across = rival->origin.x - wave->origin.x;
    const int down = rival->origin.y - wave->origin.y;
    if (abs(across) > 2 * cost)
        return;
    const uint64_t *rivals = rival->reached[bt_min(cost, rival->cost)];
    const int last = BT_WAVE_MIDDLE + bt_min(cost, down + cost);
    for (int row = BT_WAVE_MIDDLE + bt_max(-cost, down - cost); row <= last; row++) {
        const uint64_t lost = rivals[row - down] << bt_max(across, 0) >> bt_max(-across, 0);
        wave->reached[cost][row] &= ~lost | wave->reached[cost - 1][row];
    }
}

int bt_wave_cost(const BtWave *wave, BtPlace place)
{
    if (!bt_wave_has(wave, place, wave->cost))
        return BT_UNREACHED;
    int cost = bt_distance(wave->origin, place);
    while (!bt_wave_has(wave, place, cost))
        cost++;
    return cost;
}

int bt_wave_reach(BtWave *wave, BtPlace place, int limit)
{
    while (wave->cost < limit && !bt_wave_has(wave, place, wave->cost))
        bt_wave_spread(wave);
    const int cost = bt_wave_cost(wave, place);
    return cost <= limit ? cost : BT_UNREACHED;
}

void bt_wave_ring(const BtWave *wave, int cost, BtPlaces *ring)
{
    ring->count = 0;
    for (int row = BT_WAVE_MIDDLE - cost; row <= BT_WAVE_MIDDLE + cost; row++) {
        uint64_t bits = wave->reached[cost][row] & ~(cost > 0 ? wave->reached[cost - 1][row] : 0);
        for (; bits; bits &= bits - 1)
            bt_places_add(ring, first_place(wave, row, bits));
    }
}

/* The direction from `at` to a cell beside it that costs at most `cost`; straight home if it can.
 */
static int way_back(const BtWave *wave, BtPlace at, int cost)
{
    const int home = bt_direction(at, wave->origin);
    for (int i = 0;; i++) {
        const int direction = bt_fanned(home, i);
        const BtPlace back = bt_step(at, direction);
        if (bt_wave_has(wave, back, cost) && bt_are_beside(&wave->ground->grid, at, back))
            return direction;
    }
}

int bt_wave_trace(const BtWave *wave, BtPlace end, uint8_t directions[BT_WAVE_LIMIT])
{
    uint8_t backwards[BT_WAVE_LIMIT];
    int length = 0;
    for (int cost = bt_wave_cost(wave, end); cost > 0; length++) {
        cost -= bt_ground_cost(wave->ground, end);
        backwards[length] = (uint8_t)way_back(wave, end, cost);
        end = bt_step(end, backwards[length]);
    }
    for (int i = 0; i < length; i++)
        directions[i] = (uint8_t)bt_reversed(backwards[length - 1 - i]);
    return length;
}
