/* The line under the map: as much of an explanation as fits two rows of an 80-column screen. */
#ifndef GAME_NARRATION_HEADLINE_H
#define GAME_NARRATION_HEADLINE_H

#include <bestiary/facts.h>

enum {
    HEADLINE_COLUMNS = 78,
    HEADLINE_ROWS = 2,
};

/* What the screen puts before it. */
#define HEADLINE_PREFIX "Why: "

/* For the facts of an action. It changes their roles to match what it tells. Caller frees. */
char *headline(BtFact *action);

/* The same for the reason alone, as it would follow the words for the action. */
char *shortest_reason(const char *action, BtFact *reason);

#endif
