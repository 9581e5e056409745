/* Makes the timeline's tracks by replaying a game. */
#ifndef GAME_DEBUGGER_GAME_TRACKS_H
#define GAME_DEBUGGER_GAME_TRACKS_H

#include "game/debugger/tracks.h"
#include "game/timeline/timeline.h"

/* A track for each of the creature's branches and named nodes, for `node` too, and for each key
 * that its tree uses. It covers as many turns round the one in view as can be replayed at once. */
TimelineTracks tracks_of_creature(const Timeline *timeline, ActorId who, BtNodeId node);
/* A track for each creature that is traced. */
TimelineTracks tracks_of_all(const Timeline *timeline);

#endif
