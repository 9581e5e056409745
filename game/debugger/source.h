/* The interface through which the debugger's screens see the game. They use nothing else, so they
 * can show any agents with behavior trees. game_source.h implements it for a live game,
 * recorded_source.h for a recording, and lone_source.h for a tree alone. */
#ifndef GAME_DEBUGGER_SOURCE_H
#define GAME_DEBUGGER_SOURCE_H

#include "game/debugger/question.h"
#include "game/debugger/tracks.h"
#include "game/files/edit_log.h"

#include <bestiary/tools.h>

typedef struct DebugSource DebugSource;

typedef struct {
    int32_t first, now, last; // the first turn, the turn in view, and the last turn
    int moment;               // changes whenever the view moves in time, even within one turn
    int revision;             // changes whenever the recorded history changes
} Timespan;

typedef enum {
    SEEK_DONE,
    SEEK_STOPPED, // the user interrupted the seek
    SEEK_MISSING, // that turn cannot be shown, so a nearby one is in view
    SEEK_AT_END,  // there is no further turn in that direction
} SeekResult;

enum {
    MAX_RECENT_BRANCHES = 48,
};

typedef struct {
    const char *names[MAX_RECENT_BRANCHES]; // the agent's top-level branches, latest first
    int count;
    char *trouble; // a warning such as "stuck" (caller frees), or NULL
} RecentBranches;

typedef struct {
    AgentId id;
    int32_t turn;
    char *text; // the caller frees it
} Departure;

typedef BT_LIST(Departure) Departures;

typedef struct {
    const Mounts *mounts;
    const EditLog *log;
    const BtDiagnostics *problems; // the latest reload's problems, or NULL
    const char *path_on_trial;     // a file with a tuned value that is not written yet, or NULL
} EditorState;

/* Each function that returns `char *` returns NULL on success, or why it failed (caller frees). */
typedef struct {
    EditorState (*state)(DebugSource *source);
    /* The agent's newest tree, which may be newer than the one it had on the turn in view. */
    const BtTree *(*latest_tree)(DebugSource *source, AgentId id);
    /* The fields of the host's section of the agent's file, such as "creature"; or NULL. */
    const BtParam *(*body_fields)(DebugSource *source, AgentId id);
    /* The files of all the trees that extend or include that file. */
    Paths (*users_of)(DebugSource *source, const char *path);
    /* Checks that the tree would still load after the edit, without changing anything. */
    char *(*try_edit)(DebugSource *source, const BtTree *tree, const BtEdit *edit);
    char *(*apply)(DebugSource *source, const BtTree *tree, BtEdited edited);
    /* Undoes the latest edit, or redoes it if `way` is 1. */
    char *(*step)(DebugSource *source, int way);
    /* Discards the unwritten tuned values. Needed only if `path_on_trial` is ever set. */
    void (*drop_trials)(DebugSource *source);

} DebugEditor;

struct DebugSource {
    BtRegistry *registry;
    const DebugEditor *editor; // NULL if the source's trees cannot be edited

    /* Returns the next agent, or the previous one if `way` is -1, wrapping around. If `from` is 0,
     * returns the first agent. */
    AgentId (*next_agent)(DebugSource *source, AgentId from, int way);
    /* A source may keep more details of the chosen agent than of the others. */
    AgentId (*chosen)(DebugSource *source);
    void (*choose)(DebugSource *source, AgentId id);
    /* Returns the agent at the moment in view. If it does not exist then, the result has no tree.
     * The agent's trace may be NULL, and its host pointer is valid until the next call. */
    BtAgent (*get_agent)(DebugSource *source, AgentId id);
    /* The agent's name (caller frees), or "" for an unknown agent. */
    char *(*agent_name)(DebugSource *source, AgentId id);

    Timespan (*timespan)(DebugSource *source);
    SeekResult (*seek)(DebugSource *source, int32_t turn);

    Answer (*ask)(DebugSource *source, Question question);
    /* Sets `lead` to the question that asks about the cause of `fact`, which is one of the answer's
     * facts. Returns false if there is no such question. */
    bool (*follow_fact)(DebugSource *source, const Answer *answer, const BtFact *fact,
                        Question *lead);

    RecentBranches (*recent_branches)(DebugSource *source, AgentId id);
    /* Rows for the agent's branches and keys, and for `node`. If `id` is 0, one row per agent. */
    TimelineTracks (*tracks)(DebugSource *source, AgentId id, BtNodeId node);

    /* Optional: the agents that have lately died or left, the latest first. */
    Departures (*departures)(DebugSource *source);
    /* Optional, for a source whose turn numbers have gaps: returns the turn that is `steps` turns
     * after `turn`, or before it if `steps` is negative. */
    int32_t (*step)(DebugSource *source, int32_t turn, int steps);

    /* `put_value` writes a value as JSON. `number_of` returns the number that identifies an entity
     * to scripts, or -1. */
    void (*put_value)(DebugSource *source, BtText *out, const char *name, BtValue value);
    double (*number_of)(DebugSource *source, uint32_t entity);
};

/* --- answer_json.c */

void put_answer(BtText *out, DebugSource *source, const Answer *answer);

/* --- ranges.c */

int32_t source_step(DebugSource *source, int32_t turn, int steps);

/* Asks the source, once for each turn if the question is about a range. Afterwards, the same turn
 * is in view as before. */
Answer source_ask(DebugSource *source, Question question);
/* Like the source's follow_fact. In an answer about a range of turns, each fact is a group of
 * turns, and its follow-up question is about the group's first turn. */
bool source_follow_fact(DebugSource *source, const Answer *answer, const BtFact *fact,
                        Question *lead);

#endif
