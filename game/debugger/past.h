/* Searches the events of earlier turns, which it replays only as far back as it must. */
#ifndef GAME_DEBUGGER_PAST_H
#define GAME_DEBUGGER_PAST_H

#include "game/narration/event_log.h"
#include "game/timeline/timeline.h"

typedef struct {
    int32_t first_turn, last_turn;
    EventLog log;
} ReplayedTurns;

/* To initialize, set `timeline` and zero the rest. Also set `key` to log nodes' writes to that
 * key. */
typedef struct {
    Timeline *timeline;
    const char *key;
    BT_LIST(ReplayedTurns *) replays;
} Past;

/* The events of those turns, except for turns that cannot be replayed. */
const EventLog *past_replay(Past *past, int32_t first_turn, int32_t last_turn);
/* The events of a stretch of turns that includes this one. */
const EventLog *past_events_around(Past *past, int32_t turn);

typedef bool EventFilter(const LoggedEvent *event, const void *context);

/* The latest event in those turns that passes the filter, or NULL. In a large world, the search may
 * stop before it gets back to `first_turn`. The event lasts as long as `past`. */
const LoggedEvent *past_find(Past *past, int32_t first_turn, int32_t last_turn, EventFilter *filter,
                             const void *context);

/* How many turns of this game can be replayed while the user waits. */
int affordable_turns(const Timeline *timeline);

void past_release(Past *past);

#endif
