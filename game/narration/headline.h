/* The line under the map: as much of an explanation as fits two rows of an 80-column screen. */
#ifndef GAME_NARRATION_HEADLINE_H
#define GAME_NARRATION_HEADLINE_H

#include <bestiary/facts.h>

enum {
    HEADLINE_COLUMNS = 78,
    HEADLINE_ROWS = 2,
};

/* The label that the screen puts before the headline. */
#define HEADLINE_PREFIX "Why: "

/* Words the facts of an action, and changes their roles to match what was included. Caller
 * frees. */
char *headline(BtFact *action);

/* Like headline, but returns only the reason, sized to follow the words in `action`. */
char *shortest_reason(const char *action, BtFact *reason);

#endif
