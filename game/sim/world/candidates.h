/* Cells near an actor, in a form that sorts by nearness. */
#ifndef GAME_SIM_WORLD_CANDIDATES_H
#define GAME_SIM_WORLD_CANDIDATES_H

#include "game/grid/grid.h"
#include "game/sim/world/species.h"

/* A cell packed into a number that sorts by nearness: by steps, then by the straighter line, then
 * by row and column. Each of those four takes one byte. */
typedef uint32_t Candidate;

typedef struct {
    int count;
    Candidate items[(2 * MAX_SIGHT + 1) * (2 * MAX_SIGHT + 1)];
} Candidates;

/* `cell` must be within MAX_SIGHT of `from`. */
static inline void candidates_add(Candidates *candidates, Cell from, Cell cell)
{
    const int across = cell.x - from.x;
    const int down = cell.y - from.y;
    const int rank = bt_max(abs(across), abs(down)) << 8 | (abs(across) + abs(down));
    candidates->items[candidates->count++] =
        (Candidate)(rank << 16 | (down + MAX_SIGHT) << 8 | (across + MAX_SIGHT));
}

static inline Cell candidate_cell(Candidate candidate, Cell from)
{
    return cell_at(from.x + (uint8_t)candidate - MAX_SIGHT,
                   from.y + (uint8_t)(candidate >> 8) - MAX_SIGHT);
}

#endif
