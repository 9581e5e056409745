/* The example game that records itself. */
#ifndef TESTS_SUPPORT_PASTURE_H
#define TESTS_SUPPORT_PASTURE_H

#include "tests/support/testing.h"

#include <sys/types.h>

/* Each copies the game's trees into the scratch folder, and plays there. The recording is
 * pasture.rec. */

/* Returns what the game printed. */
const char *pasture_play(int seconds);
/* Starts it in real time. If nothing stops it, it ends after 100 seconds. */
pid_t pasture_start(void);
void pasture_stop(pid_t game);

#endif
