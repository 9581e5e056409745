/* Statistics for a trial's measures. */
#ifndef GAME_TOOLS_TRIAL_ESTIMATES_H
#define GAME_TOOLS_TRIAL_ESTIMATES_H

#include "game/tools/trial.h"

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
/* The paired difference, seed by seed, which cancels the luck that both trials share. */
Estimate change_in(const Trial trials[2], const Measure *measure);

#endif
