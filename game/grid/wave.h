/* A short flood that spreads a whole row of cells at a time, as the bits of one word. It finds the
 * same costs as bt_flood, many times faster, but only as far as a word is wide. */
#ifndef GAME_GRID_WAVE_H
#define GAME_GRID_WAVE_H

#include "game/grid/search.h"

enum {
    BT_WAVE_LIMIT = BT_ROW_BITS / 2 - 1,
    BT_WAVE_MIDDLE = BT_WAVE_LIMIT + 2, // the origin's row; two empty ones lie beyond the furthest
    BT_WAVE_ROWS = 2 * BT_WAVE_MIDDLE + 1,
};

/* A slow cell that the wave has come up against. */
typedef struct {
    BtPlace place;
    int cost; // at which it gets in
} BtDelay;

/* It starts as {0}, and can be started again and again. */
typedef struct {
    const BtGround *ground;
    BtPlace origin;
    int cost; // how far it has spread
    // The ground's rows, round the origin. A slow cell is taken out when it becomes a delay.
    uint64_t easy[BT_WAVE_ROWS], slow[BT_WAVE_ROWS], rounded[BT_WAVE_ROWS];
    // For each cost, the cells that cost no more. Only the rows that near the origin are written.
    uint64_t reached[BT_WAVE_LIMIT + 1][BT_WAVE_ROWS];
    BT_LIST(BtDelay) delays;
} BtWave;

void bt_wave_start(BtWave *wave, const BtGround *ground, BtPlace origin);
void bt_wave_release(BtWave *wave);

/* Before it spreads: keeps it out of a cell beside its origin. */
void bt_wave_bar(BtWave *wave, BtPlace place);
/* Takes in the cells that cost one more. It must not yet be at its limit. */
void bt_wave_spread(BtWave *wave);
/* Gives up the cells that it has just taken in, if the rival was there as soon. */
void bt_wave_yield(BtWave *wave, const BtWave *rival);

/* Whether `place` costs at most `cost`, to which the wave must have spread. */
static inline bool bt_wave_has(const BtWave *wave, BtPlace place, int cost)
{
    return bt_distance(wave->origin, place) <= cost &&
           (wave->reached[cost][place.y - wave->origin.y + BT_WAVE_MIDDLE] >>
                (place.x - wave->origin.x + BT_WAVE_LIMIT) &
            1);
}

/* The cost of `place`, or BT_UNREACHED if the wave has not got there. */
int bt_wave_cost(const BtWave *wave, BtPlace place);
/* The same, but it spreads as far as need be, up to `limit`. */
int bt_wave_reach(BtWave *wave, BtPlace place, int limit);
/* Fills `ring` with the cells of exactly that cost. */
void bt_wave_ring(const BtWave *wave, int cost, BtPlaces *ring);
/* Writes the directions of a cheapest way to `end`, a cell that it has reached. Gives how many. */
int bt_wave_trace(const BtWave *wave, BtPlace end, uint8_t directions[BT_WAVE_LIMIT]);

#endif
