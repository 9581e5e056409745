/* A bit-parallel flood fill: a row of cells is one 64-bit word. It finds the same costs as
 * flood_fill many times faster, but only within the width of a word. */
#ifndef GAME_GRID_WAVE_H
#define GAME_GRID_WAVE_H

#include "game/grid/search.h"

enum {
    WAVE_LIMIT = ROW_BITS / 2 - 1,
    WAVE_MIDDLE = WAVE_LIMIT + 2, // the origin's row, with two spare rows at each edge
    WAVE_ROWS = 2 * WAVE_MIDDLE + 1,
    WAVE_ROUND_TRIP =
        2 * (WAVE_LIMIT + 1), // the least cost to go more than WAVE_LIMIT cells away and return
};

/* A cell that costs more than 1, which the wave has reached but not yet entered. */
typedef struct {
    Cell place;
    int cost; // the cost at which the wave enters the cell
} Delay;

/* Zero-initialize a Wave before use. It can be restarted any number of times. */
typedef struct {
    const Ground *ground;
    Cell origin;
    bool counts_steps;
    int cost; // the cost to which the wave has spread
    // The terrain near the origin, as rows of bits. A slow cell moves to `delays` when reached.
    uint64_t easy[WAVE_ROWS], slow[WAVE_ROWS], rounded[WAVE_ROWS];
    // reached[n] holds the cells that cost at most n. Only the rows within reach are written.
    uint64_t reached[WAVE_ROUND_TRIP + 1][WAVE_ROWS];
    BT_LIST(Delay) delays;
} Wave;

void wave_start(Wave *wave, const Ground *ground, Cell origin);
/* Makes every cell cost 1. Call it before spreading. */
void wave_count_steps(Wave *wave);
void wave_release(Wave *wave);

/* Blocks a cell within FIRST_FETCH (see wave.c) steps of the origin. Call it before spreading. */
void wave_bar(Wave *wave, Cell place);
/* Spreads the wave by a cost of 1. The wave stores only the cells near its origin, so at costs
 * above WAVE_LIMIT it misses paths that leave that area. */
void wave_spread(Wave *wave);
/* Removes each newly added cell that `rival` has reached at the same cost or less. */
void wave_yield(Wave *wave, const Wave *rival);

/* The greatest distance from its origin that a wave can reach at this cost. */
static inline int wave_radius(int cost)
{
    return bt_min(cost, WAVE_LIMIT);
}

/* Whether `place` costs at most `cost`. The wave must already have spread to `cost`. */
static inline bool wave_has(const Wave *wave, Cell place, int cost)
{
    return cell_distance(wave->origin, place) <= wave_radius(cost) &&
           (wave->reached[cost][place.y - wave->origin.y + WAVE_MIDDLE] >>
                (place.x - wave->origin.x + WAVE_LIMIT) &
            1);
}

/* The cost of `place`, or UNREACHED if the wave has not got there. */
int wave_cost(const Wave *wave, Cell place);
/* Like wave_cost, but spreads as far as needed, up to `limit`. */
int wave_reach(Wave *wave, Cell place, int limit);
/* The greatest `limit` for which wave_reach is sure to find the cheapest path. */
int wave_surest_limit(const Wave *wave, Cell place);
/* Whether the wave has filled all reachable cells within WAVE_LIMIT. */
bool wave_has_died(const Wave *wave);
/* Fills `ring` with the cells of exactly that cost. */
void wave_ring(const Wave *wave, int cost, Cells *ring);
/* Writes a cheapest path to `end`, which the wave must have reached. Returns the number of
 * steps. */
int wave_trace(const Wave *wave, Cell end, uint8_t directions[WAVE_LIMIT]);

#endif
