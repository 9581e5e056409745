/* One map, played over many seeds, and what was measured in each game. */
#ifndef GAME_TOOLS_TRIAL_H
#define GAME_TOOLS_TRIAL_H

#include "game/session/game.h"
#include "game/tools/population.h"

typedef enum {
    MEASURE_WIN, // `who` is a side
    MEASURE_TURNS,
    MEASURE_SURVIVAL, // from here on, `who` is a kind of creature
    MEASURE_DEALT,
    MEASURE_TAKEN,
    MEASURE_BRANCH,
} MeasureKind;

typedef struct {
    MeasureKind kind;
    const char *who;
    const char *branch;
    int species;
} Measure;

typedef struct {
    uint64_t first_seed;
    int seeds;
    int32_t turns; // after which a game is undecided
    int jobs;
    const char *keys;
    bool has_autopilot;
    bool plays_on; // keep playing after one side is gone
} TrialPlan;

typedef struct {
    Game *game;
    TrialPlan plan;
    BT_LIST(Measure) measures;
    BT_LIST(int) sorted; // their columns, sorted for binary search
    /* A row for each seed, shared with the workers. It holds each measure (NAN where it does not
     * apply), and then a positive hash of the game once it is done. */
    double *rows;
    Population *population;
    Limits limits; // that any of the games reached
} Trial;

/* Runs the trial. Only `game` must be set, and the trial owns it. Returns false if some games could
 * not be played. */
bool trial_run(Trial *trial, TrialPlan plan);
/* Its column, or -1. `branch` is "" for all but MEASURE_BRANCH. */
int trial_find_measure(const Trial *trial, MeasureKind kind, const char *who, const char *branch);
/* Whether there were several games, and all were identical. */
bool seeds_changed_nothing(const Trial *trial);
void trial_release(Trial *trial);

static inline double *trial_row(const Trial *trial, int seed_index)
{
    return trial->rows + (size_t)seed_index * (size_t)(trial->measures.count + 1);
}

#endif
