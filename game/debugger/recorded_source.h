/* The debugger's view of another game's recording. An agent's AgentId is its index plus one. */
#ifndef GAME_DEBUGGER_RECORDED_SOURCE_H
#define GAME_DEBUGGER_RECORDED_SOURCE_H

#include "game/debugger/file_editor.h"

#include <bestiary/playback.h>

enum {
    KEPT_PLAYBACKS = 64,
};

typedef struct {
    AgentId id;
    BtPlayback *playback;
} KeptPlayback;

typedef struct {
    FileSource files;
    BtRecording *recording;
    int32_t now;
    int revision;
    KeptPlayback in_view[KEPT_PLAYBACKS]; // indexed by id % KEPT_PLAYBACKS
    KeptPlayback aside;                   // for looking at other turns
} RecordedSource;

/* It starts on the last turn. Returns NULL after reporting an error. */
RecordedSource *recorded_source_open(const char *path, BtDiagnostics *diagnostics);
void recorded_source_close(RecordedSource *recorded);

/* Whether `name` is the agent's name, or "#" and its id. */
bool recorded_agent_is_called(const RecordedSource *recorded, AgentId id, const char *name);
/* The agent after its last tick up to that turn, or NULL. It lasts until the next question. */
const BtAgent *recorded_agent_on(RecordedSource *recorded, AgentId id, int32_t turn);
/* The name of the top-level branch that the agent took in its latest tick. */
const char *recorded_branch(const BtAgent *agent);

/* Makes each file reference in the tree resolve to the same path as it did in the recorded game. */
void link_as_recorded(Mounts *mounts, const BtTree *tree);

/* --- recorded_answers.c */

Answer recorded_ask(DebugSource *source, Question question);
bool recorded_follow_fact(DebugSource *source, const Answer *answer, const BtFact *fact,
                          Question *lead);

#endif
