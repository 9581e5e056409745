/* One map, played over many seeds, and what was measured in each game. */
#ifndef GAME_TOOLS_TRIAL_H
#define GAME_TOOLS_TRIAL_H

#include "game/session/game.h"
#include "game/tools/batch.h"
#include "game/tools/population.h"

typedef enum {
    MEASURE_WIN, // `who` is a faction
    MEASURE_TURNS,
    MEASURE_DEPTH,    // whether the player reached the level in `who`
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
    BatchPlan batch;
    int32_t turns; // a game that lasts longer than this is a draw

    const char *keys;
    bool has_autopilot;
    bool plays_on; // keep playing after no enemies remain
} TrialPlan;

typedef struct {
    Game *game;
    TrialPlan plan;
    BT_LIST(Measure) measures;
    BT_LIST(int) sorted; // indices into `measures`, sorted for binary search
    /* One row for each seed. A row holds each measure (NAN if it does not apply), and then a hash
     * of the game. */
    double *rows;
    Population *population;
    Limits limits; // the limits that any of the games reached
} Trial;

/* Runs the trial. The caller sets only `trial->game`, which the trial then owns. Returns false if
 * some games could not be played. */
bool trial_run(Trial *trial, TrialPlan plan);
/* The measure's column, or -1. `branch` is "" for all kinds but MEASURE_BRANCH. */
int trial_find_measure(const Trial *trial, MeasureKind kind, const char *who, const char *branch);
/* Whether there were several games, and all were identical. */
bool seeds_changed_nothing(const Trial *trial);
void trial_release(Trial *trial);

static inline double *trial_row(const Trial *trial, int seed_index)
{
    return trial->rows + (size_t)seed_index * (size_t)(trial->measures.count + 1);
}

/* --- Statistics for a trial's measures. */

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
    bool is_beyond_chance; // for a difference between trials: it is statistically significant
} Estimate;

/* Whether the measure is a fraction of a whole, to be shown as a percentage. */
bool is_share(const Measure *measure);
/* The measure's column in the trial, or -1. */
int column_of(const Trial *trial, const Measure *measure);
Estimate estimate_of(const Trial *trial, const Measure *measure);
/* The paired difference, seed by seed, which cancels the luck that both trials share. */
Estimate change_in(const Trial trials[2], const Measure *measure);

/* --- One trial, or two side by side, as a table or as JSON. */

typedef BT_LIST(const Measure *) Measures;

/* `against` names the second trial, if there are two. Caller frees. */
char *trial_report(const Trial *trials, int count, const char *against);
/* Adds the report's fields to the open JSON object. */
void put_trial_report(BtText *out, const Trial *trials, int count);

/* The functions below append parts of a report. `variant` is the trial's label, or NULL. */
void add_trial_heading(BtText *out, const Trial *trial);
/* Returns whether the trial's results can have confidence intervals. If they cannot because all the
 * games were identical, appends a line that says so. */
bool add_caveat(BtText *out, const Trial *trial, const char *variant);
/* Adds a chart for each species whose numbers changed. */
void add_population_charts(BtText *out, const Trial *trial, const char *variant, int rows);
/* Appends `line` without trailing spaces, and empties it. */
void add_trimmed_line(BtText *out, BtText *line);
/* Formats the mean, and its confidence interval if it has one. Caller frees. */
char *estimate_text(const Measure *measure, Estimate estimate);

/* --- A sweep: one trial for each value of a field, shown as a table with a row for each value. */

typedef struct {
    char *address;
    Paths values;
} Sweep;

/* Parses ADDRESS=VALUE,VALUE. A comma in brackets or quotes is part of a value. Returns false if
 * the text has another form. Call sweep_release in either case. */
bool sweep_read(Sweep *sweep, const char *text);
void sweep_release(Sweep *sweep);

/* Formats a table of `trials`, which has one trial for each value. Caller frees. */
char *sweep_report(const Sweep *sweep, const Trial *trials);
void put_sweep_report(BtText *out, const Sweep *sweep, const Trial *trials);

/* --- ranking.c: compares several folders of trees on the same seeds. `trials` has the unmodified
 * game first, and then one trial for each folder. */

char *ranking_report(const Paths *folders, const Trial *trials);
void put_ranking_report(BtText *out, const Paths *folders, const Trial *trials);

/* Why `variant` is not allowed under --minds-only (caller frees), or NULL if it is allowed. */
char *find_unfair_healing(const Game *original, const Game *variant);

#endif
