/* A short flood that spreads a whole row of cells at a time, as the bits of one word. It finds the
 * same costs as flood_fill, many times faster, but only as far as a word is wide. */
#ifndef GAME_GRID_WAVE_H
#define GAME_GRID_WAVE_H

#include "game/grid/search.h"

enum {
    WAVE_LIMIT = ROW_BITS / 2 - 1,
    WAVE_MIDDLE = WAVE_LIMIT + 2, // the origin's row; two empty ones lie beyond the furthest
    WAVE_ROWS = 2 * WAVE_MIDDLE + 1,
    WAVE_ROUND_TRIP = 2 * (WAVE_LIMIT + 1), // the cost of going beyond its rows or bits, and back
};

/* A slow cell that the wave has come up against. */
typedef struct {
    Cell place;
    int cost; // at which it gets in
} Delay;

/* It starts as {0}, and can be started again and again. */
typedef struct {
    const Ground *ground;
    Cell origin;
    bool counts_steps;
    int cost; // how far it has spread
    // The ground's rows, round the origin. A slow cell is taken out when it becomes a delay.
    uint64_t easy[WAVE_ROWS], slow[WAVE_ROWS], rounded[WAVE_ROWS];
    // For each cost, the cells that cost no more. Only the rows that near the origin are written.
    uint64_t reached[WAVE_ROUND_TRIP + 1][WAVE_ROWS];
    BT_LIST(Delay) delays;
} Wave;

void wave_start(Wave *wave, const Ground *ground, Cell origin);
/* Before it spreads: has it count steps, so that a slow cell costs no more than another. */
void wave_count_steps(Wave *wave);
void wave_release(Wave *wave);

/* Before it spreads: keeps it out of a cell beside its origin. */
void wave_bar(Wave *wave, Cell place);
/* Takes in the cells that cost one more. Beyond WAVE_LIMIT, it misses the ways that stray further
 * than that. */
void wave_spread(Wave *wave);
/* Returns up the cells that it has just taken in, if the rival was there as soon. */
void wave_yield(Wave *wave, const Wave *rival);

/* How far from its origin it can be at this cost. */
static inline int wave_radius(int cost)
{
    return bt_min(cost, WAVE_LIMIT);
}

/* Whether `place` costs at most `cost`, to which the wave must have spread. */
static inline bool wave_has(const Wave *wave, Cell place, int cost)
{
    return cell_distance(wave->origin, place) <= wave_radius(cost) &&
           (wave->reached[cost][place.y - wave->origin.y + WAVE_MIDDLE] >>
                (place.x - wave->origin.x + WAVE_LIMIT) &
            1);
}

/* The cost of `place`, or UNREACHED if the wave has not got there. */
int wave_cost(const Wave *wave, Cell place);
/* The same, but it spreads as far as need be, up to `limit`. */
int wave_reach(Wave *wave, Cell place, int limit);
/* The greatest `limit` for which that is sure to be the cheapest way. */
int wave_surest_limit(const Wave *wave, Cell place);
/* Whether it ran out of ground within WAVE_LIMIT. */
bool wave_has_died(const Wave *wave);
/* Fills `ring` with the cells of exactly that cost. */
void wave_ring(const Wave *wave, int cost, Cells *ring);
/* Writes the directions of a cheapest way to `end`, a cell that it has reached. Returns how
 * many. */
int wave_trace(const Wave *wave, Cell end, uint8_t directions[WAVE_LIMIT]);

#endif
