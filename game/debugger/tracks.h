/* What happened on each of many turns, in rows, for the timeline screen. */
#ifndef GAME_DEBUGGER_TRACKS_H
#define GAME_DEBUGGER_TRACKS_H

#include "ai/base/memory.h"
#include "game/debugger/question.h"

typedef enum {
    TRACK_NODE,
    TRACK_KEY,
    TRACK_CREATURE,
} TrackKind;

/* One turn of a track. */
typedef struct {
    const char *text; // the branch that a creature took, or a key's new value; or NULL
    BtEvent event;    // the node's result; BT_EVENT_NONE if it was not visited
    bool is_news;     // the node began to run, the key changed, or the creature took another branch
} TrackEntry;

typedef struct {
    TrackKind kind;
    const char *label;
    int depth;     // of a node, among those that have tracks
    BtNodeId node; // in the tree of the moment in view
    AgentId actor;
    int number;          // the actor's number, as in #3
    TrackEntry *entries; // one for each turn
} Track;

typedef struct {
    int32_t first_turn, last_turn; // the last is less than the first if there is nothing
    BT_LIST(Track) rows;
    BtArena arena;
} TimelineTracks;

/* The nearest turn with `is_news` set, after `turn` or (if `way` is -1) before it; or 0. */
int32_t tracks_next_news(const TimelineTracks *tracks, const Track *track, int32_t turn, int way);

void tracks_release(TimelineTracks *tracks);

#endif
