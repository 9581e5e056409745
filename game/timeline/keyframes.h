/* Keyframes, and moving in time. */
#ifndef GAME_TIMELINE_KEYFRAMES_H
#define GAME_TIMELINE_KEYFRAMES_H

#include "game/timeline/timeline.h"

int32_t timeline_last_turn(const Timeline *timeline);
/* Moves to just after that turn, or the nearest one available. If the user stops the progress bar,
 * it stays at the turn that it has reached. */
void timeline_seek(Timeline *timeline, int32_t turn);
/* Returns a temporary timeline at that turn (or the nearest available), with this one's remaining
 * inputs as its future. It keeps no past, and traces `focus`. Returns NULL if there is no past to
 * replay, or the user stops it. */
Timeline *timeline_revisit(const Timeline *timeline, int32_t turn, ActorId focus);

/* Makes the recorded future use one cast from the moment in view on. Other inputs are kept. */
void timeline_reload_future(Timeline *timeline, const Cast *cast);
/* Undoes every rerun since the player last acted, and moves to where the earliest began. */
void timeline_undo_reruns(Timeline *timeline);
/* Forgets all that came after the moment in view. */
void timeline_drop_future(Timeline *timeline);
/* Collapses consecutive reloads at the end of the history into the last one. */
void timeline_merge_reloads(Timeline *timeline);
/* Takes a snapshot if enough has happened since the last, and keeps within the budget. */
void timeline_keep_pace(Timeline *timeline);
size_t timeline_history_size(const Timeline *timeline);

#endif
