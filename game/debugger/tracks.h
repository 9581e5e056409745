/* What happened on each of many turns, in rows, for the timeline screen. */
#ifndef GAME_DEBUGGER_TRACKS_H
#define GAME_DEBUGGER_TRACKS_H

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
    int depth;     // the node's indentation
    BtNodeId node; // the node's id in the tree version of the turn in view
    AgentId actor;
    int number;          // the actor's number, as in #3
    TrackEntry *entries; // one for each turn
    BtValue held;        // a key's value on the most recently recorded turn
} Track;

typedef struct {
    BT_LIST(int32_t) turns; // one for each column
    BT_LIST(Track) rows;
    BtArena arena;
} TimelineTracks;

/* The index of the last column whose turn is at or before `turn`, or -1. */
int tracks_column(const TimelineTracks *tracks, int32_t turn);
/* The nearest turn with `is_news` set, after `turn` or (if `way` is -1) before it; or -1. */
int32_t tracks_next_news(const TimelineTracks *tracks, const Track *track, int32_t turn, int way);

void tracks_release(TimelineTracks *tracks);

/* --- Functions for a DebugSource to build tracks. It must fill in `turns` first. */

enum {
    MOST_TRACKS = 200,
};

Track *tracks_add(TimelineTracks *tracks, Track track);
/* Adds a row for each branch and named node, for `extra`, and for each key that the tree uses. */
void tracks_add_for_tree(TimelineTracks *tracks, const BtTree *tree, BtNodeId extra);
/* Records the agent's current turn in the rows that tracks_add_for_tree added. The agent's tree may
 * be an older version of `tree`. A turn before the first column only sets the keys' starting
 * values. */
void tracks_note_agent(TimelineTracks *tracks, const BtAgent *agent, const BtTree *tree);

#endif
