#include "game/sim/senses/nearest.h"

#include <math.h>

enum {
    TRIES_IN_ORDER = 6,
    FIRST_RADIUS = 4,
};

static const Candidate none = UINT32_MAX;

static Candidate least_from(const Candidates *candidates, Candidate floor)
{
    // The subtraction is unsigned, so a candidate below `floor` wraps to a huge value and is never
    // the least.
    Candidate least = none - floor;
    for (int i = 0; i < candidates->count; i++) {
        const Candidate above = candidates->items[i] - floor;
        least = above < least ? above : least;
    }
    return least + floor;
}

bool find_nearest(const Candidates *candidates, CellTest *passes, const World *world,
                  const Actor *actor, Cell *found)
{
    // Try the nearest few candidates in order of distance, because one of them usually passes.
    Candidate floor = 0;
    for (int tries = 0; tries < TRIES_IN_ORDER; tries++) {
        if (tries == candidates->count)
            return false;
        const Candidate least = least_from(candidates, floor);
        *found = candidate_cell(least, actor->at);
        if (passes(world, actor, *found))
            return true;
        floor = least + 1;
    }
    // Picking the next nearest again and again would take quadratic time, so test the rest in list
    // order.
    Candidate best = none;
    for (int i = 0; i < candidates->count; i++) {
        const Candidate candidate = candidates->items[i];
        if (candidate >= floor && candidate < best &&
            passes(world, actor, candidate_cell(candidate, actor->at)))
            best = candidate;
    }
    *found = candidate_cell(best, actor->at);
    return best != none;
}

/* Returns a lower number for a nearer cell. Cells sort in the same order as Candidate values. */
static uint64_t rank_on_level(Cell from, Cell cell)
{
    const int straightness = abs(cell.x - from.x) + abs(cell.y - from.y);
    return (uint64_t)cell_distance(from, cell) << 48 | (uint64_t)straightness << 32 |
           (uint64_t)cell.y << 16 | (uint64_t)cell.x;
}

bool is_nearer(const NearestCell *nearest, Cell cell)
{
    return !nearest->is_found ||
           rank_on_level(nearest->from, cell) < rank_on_level(nearest->from, nearest->cell);
}

void seek_nearest(NearestCell *nearest, const Bitmap *index, bool may_be_own_cell)
{
    const Cell from = nearest->from;
    // Each square is twice as wide as the one before, so the whole search costs little more than
    // scanning the final square.
    for (int radius = FIRST_RADIUS; index->count > 0; radius *= 2) {
        EACH_NEAR (cell, index, from, radius) {
            if (is_nearer(nearest, cell) && (may_be_own_cell || !same_cell(cell, from)))
                *nearest = (NearestCell){from, cell, .is_found = true};
        }
        if ((nearest->is_found && cell_distance(from, nearest->cell) <= radius) ||
            radius >= bt_max(index->width, index->height))
            return;
    }
}
