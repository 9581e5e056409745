#include "game/sim/senses/nearest.h"

#include "game/sim/world/world.h"

#include <math.h>

enum {
    TRIES_IN_ORDER = 6,
};

static const Candidate none = UINT32_MAX;

static Candidate least_from(const Candidates *candidates, Candidate floor)
{
    // Those below the floor wrap round to be the largest.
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
    // One of the first few mostly passes.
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
    // Going on so would cost the square of their number, so the rest are taken as they come.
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

bool find_nearest_on_level(const Bitmap *index, CellTest *passes, const World *world,
                           const Actor *actor, Cell *found)
{
    uint64_t best = UINT64_MAX;
    EACH_NEAR (cell, index, actor->at, MAX_LEVEL_SIDE) {
        const int straightness = abs(cell.x - actor->at.x) + abs(cell.y - actor->at.y);
        const uint64_t rank = (uint64_t)cell_distance(actor->at, cell) << 48 |
                              (uint64_t)straightness << 32 |
                              (uint64_t)level_index(world_level(world), cell);
        if (rank < best && passes(world, actor, cell)) {
            best = rank;
            *found = cell;
        }
    }
    return best != UINT64_MAX;
}
