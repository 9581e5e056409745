/* Replaying the player's inputs under the current trees, to the first difference. */
#ifndef GAME_TIMELINE_RERUN_H
#define GAME_TIMELINE_RERUN_H

#include "game/timeline/timeline.h"

enum {
    RERUN_TURNS = 20,
    REWOUND_TURNS = 10, // after a death
};

/* It starts as {0}. */
typedef struct {
    char *verdict;
    bool has_differed;
    ActorId who;                   // whose doing that was, or 0
    int32_t first_turn, last_turn; // where it began, and where it stopped
    Cells old_route;               // where that actor went before, from there on
} Rerun;

/* Goes back to `turn`, and makes the replay the game's history from there. It leaves the game at
 * the first difference, with the rest of the inputs as its future; or at their end. */
void timeline_rerun(Timeline *timeline, const Cast *cast, int32_t turn, Rerun *rerun);
/* The turn from which a rerun that is asked for now should go. `last` is the one before it. */
int32_t rerun_first_turn(const Timeline *timeline, const Rerun *last);
void rerun_release(Rerun *rerun);

#endif
