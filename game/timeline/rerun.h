/* Replaying the player's inputs under the current trees, to the first difference. */
#ifndef GAME_TIMELINE_RERUN_H
#define GAME_TIMELINE_RERUN_H

#include "game/timeline/timeline.h"

enum {
    RERUN_TURNS = 20,
    REWOUND_TURNS = 10, // after a death
};

/* Zero-initialize it. */
typedef struct {
    char *verdict;
    bool has_differed;
    ActorId who;                   // who caused the difference, or 0
    int32_t first_turn, last_turn; // where it began, and where it stopped
    Cells old_route;               // that actor's old route from there on
} Rerun;

/* Goes back to `turn`, and makes the replay the game's history from there. It leaves the game at
 * the first difference, with the rest of the inputs as its future; or at their end. */
void timeline_rerun(Timeline *timeline, const Cast *cast, int32_t turn, Rerun *rerun);
/* The turn at which a new rerun should start. `last` is the previous rerun. */
int32_t rerun_first_turn(const Timeline *timeline, const Rerun *last);
void rerun_release(Rerun *rerun);

#endif
