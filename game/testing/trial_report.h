/* One trial, or two side by side, as a table or as JSON. */
#ifndef GAME_TESTING_TRIAL_REPORT_H
#define GAME_TESTING_TRIAL_REPORT_H

#include "game/testing/trial.h"

/* `against` names the second trial, if there are two. To free. */
char *trial_report(const Trial *trials, int count, const char *against);

#endif
