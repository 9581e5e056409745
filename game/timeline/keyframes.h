/* Keyframes, and moving in time. */
#ifndef GAME_TIMELINE_KEYFRAMES_H
#define GAME_TIMELINE_KEYFRAMES_H

#include "game/timeline/timeline.h"

int32_t timeline_last_turn(const Timeline *timeline);
/* Goes to just after that turn was played, or as near as there is. The last turn is the present. If
 * the meter is stopped, it stays where it has got to. */
void timeline_seek(Timeline *timeline, int32_t turn);
/* Another timeline, which keeps no past, just after that turn or as near as there is. Its future is
 * the rest of this one's inputs, and it traces the actor `focus`. NULL if no past is kept, or the
 * meter is stopped. */
Timeline *timeline_revisit(const Timeline *timeline, int32_t turn, ActorId focus);

/* Puts the recorded future under one cast, from the moment in view. It drops no other input. */
void timeline_reload_future(Timeline *timeline, const Cast *cast);
/* Takes back every rerun since the player last acted, and goes to where the earliest began. */
void timeline_undo_reruns(Timeline *timeline);
/* Forgets all that came after the moment in view. */
void timeline_drop_future(Timeline *timeline);
/* If the present was reached by several reloads in a row, it is reached again by the last alone. */
void timeline_merge_reloads(Timeline *timeline);
/* Takes a snapshot if enough has happened since the last, and keeps within the budget. */
void timeline_keep_pace(Timeline *timeline);
size_t timeline_history_size(const Timeline *timeline);

#endif
