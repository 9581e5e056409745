/* One map, played over many seeds, and what was measured in each game. */
#ifndef GAME_TESTING_TRIAL_H
#define GAME_TESTING_TRIAL_H

#include "game/shell/cli.h"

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
} TrialPlan;

typedef struct {
    Game *game;
    TrialPlan plan;
    BT_LIST(Measure) measures;
    /* A row for each seed, shared with the workers: each measure, or NAN where it had no meaning,
     * and then, once the game is done, a number above 0 that tells it from any other game. */
    double *rows;
} Trial;

/* Takes over `game`. Gives false after printing why it could not be run. Release it either way. */
bool trial_run(Trial *trial, Game *game, TrialPlan plan);
/* Its column, or -1. `branch` is "" for all but MEASURE_BRANCH. */
int trial_find_measure(const Trial *trial, MeasureKind kind, const char *who, const char *branch);
/* Whether there were several games, and all were the same, go for go. */
bool seeds_changed_nothing(const Trial *trial);
void trial_release(Trial *trial);

static inline double *trial_row(const Trial *trial, int seed_index)
{
    return trial->rows + (size_t)seed_index * (size_t)(trial->measures.count + 1);
}

// trial_estimates.c
/* A mean, with its 95% confidence interval if the games can give one. */
typedef struct {
    int count;
    double sum, sum_of_squares;
    double least, most;
    int above_zero, below_zero;
    bool has_fractions; // some value was other than -1, 0 or 1
    double mean;
    bool has_interval;
    double low, high;
    bool is_beyond_chance; // of a change
} Estimate;

/* Whether it is a fraction of a whole, to be shown as a percentage. */
bool is_share(const Measure *measure);
/* Its column in the trial, or -1. */
int column_of(const Trial *trial, const Measure *measure);
Estimate estimate_of(const Trial *trial, const Measure *measure);
/* Seed by seed, which cancels the luck that the two share. */
Estimate change_in(const Trial trials[2], const Measure *measure);

// trial_report.c
void trial_report(const Call *call, const Trial *trials, int count);

#endif
