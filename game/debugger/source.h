/* What the debugger's screens look at. They know nothing else of the game, so the same screens can
 * show anything that has agents with behavior trees. game_source.h makes a source of a live game.
 */
#ifndef GAME_DEBUGGER_SOURCE_H
#define GAME_DEBUGGER_SOURCE_H

#include "game/debugger/question.h"
#include "game/files/edit_log.h"

#include <bestiary/tools.h>

typedef struct DebugSource DebugSource;

typedef struct {
    int32_t first, now, last; // turns
    int moment;   // changes whenever another moment comes into view, even within one turn
    int revision; // changes whenever the past or the future does
} Timespan;

typedef enum {
    SEEK_DONE,
    SEEK_STOPPED, // the user interrupted it
    SEEK_AT_END,  // there is no further turn in that direction
} SeekResult;

enum {
    MAX_RECENT_BRANCHES = 48,
};

typedef struct {
    const char *names[MAX_RECENT_BRANCHES]; // the top-level branches that it took, latest first
    int count;
    char *trouble; // such as "stuck"; to free, or NULL
} RecentBranches;

typedef struct {
    const Mounts *mounts;
    const EditLog *log;
    const BtDiagnostics *problems; // the latest reload's problems, or NULL
    const char *path_on_trial;     // a file with a tuned value that is not written yet, or NULL
} EditorState;

/* Each function that returns `char *` returns NULL, or why it failed (caller frees). */
typedef struct {
    EditorState (*state)(DebugSource *source);
    /* The agent's tree as it is now, which may be newer than that of the moment in view. */
    const BtTree *(*latest_tree)(DebugSource *source, AgentId id);
    /* The host's own section of the agent's file. */
    const BtParam *(*body_fields)(DebugSource *source, AgentId id);
    /* The files of all the trees that extend or include that file. */
    Paths (*users_of)(DebugSource *source, const char *path);
    /* Checks that the tree would still load. It changes nothing. */
    char *(*try_edit)(DebugSource *source, const BtTree *tree, const BtEdit *edit);
    char *(*apply)(DebugSource *source, const BtTree *tree, BtEdited edited);
    /* Undoes the latest edit; or with a `way` of 1, redoes it. */
    char *(*step)(DebugSource *source, int way);
    void (*drop_trials)(DebugSource *source);
} DebugEditor;

struct DebugSource {
    BtRegistry *registry;
    const DebugEditor *editor; // NULL if its trees cannot be edited

    /* The next agent, or the previous one if `way` is -1, wrapping around. From 0, it returns the
     * first. */
    AgentId (*next_agent)(DebugSource *source, AgentId from, int way);
    /* A source may keep more details of the chosen agent than of the others. */
    AgentId (*chosen)(DebugSource *source);
    void (*choose)(DebugSource *source, AgentId id);
    /* The agent at the moment in view, or one with no tree if it does not exist then. Its trace may
     * be NULL. Its host is valid until the next call. */
    BtAgent (*get_agent)(DebugSource *source, AgentId id);
    /* The agent's name (caller frees), or "" for an unknown agent. */
    char *(*agent_name)(DebugSource *source, AgentId id);

    Timespan (*timespan)(DebugSource *source);
    SeekResult (*seek)(DebugSource *source, int32_t turn);

    Answer (*ask)(DebugSource *source, Question question);
    /* The question that finds the cause of one of the answer's facts. Returns false if there is
     * none. */
    bool (*follow_fact)(DebugSource *source, const Answer *answer, const BtFact *fact,
                        Question *lead);

    RecentBranches (*recent_branches)(DebugSource *source, AgentId id);
    /* A row for each of the agent's branches and keys, and for `node`. For 0, a row for each agent.
     */
    TimelineTracks (*tracks)(DebugSource *source, AgentId id, BtNodeId node);
};

#endif
