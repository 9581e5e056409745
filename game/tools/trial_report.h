/* One trial, or two side by side, as a table or as JSON. */
#ifndef GAME_TOOLS_TRIAL_REPORT_H
#define GAME_TOOLS_TRIAL_REPORT_H

#include "game/tools/trial_estimates.h"

typedef BT_LIST(const Measure *) Measures;

/* `against` names the second trial, if there are two. Caller frees. */
char *trial_report(const Trial *trials, int count, const char *against);
/* Adds its fields to the open JSON object. */
void put_trial_report(BtText *out, const Trial *trials, int count);

/* The parts of a report. `variant` tells one trial from others, or is NULL. */
void add_trial_heading(BtText *out, const Trial *trial);
/* Adds a caveat if the figures can have no confidence interval. Returns whether they can have
 * one. */
bool add_caveat(BtText *out, const Trial *trial, const char *variant);
/* Adds a chart for each species whose numbers changed. */
void add_population_charts(BtText *out, const Trial *trial, const char *variant, int rows);
/* Adds the line without its last spaces, and empties it. */
void add_trimmed_line(BtText *out, BtText *line);
/* The caller frees it. */
char *estimate_text(const Measure *measure, Estimate estimate);

#endif
