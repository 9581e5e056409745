/* A question about one agent on one turn, and its answer. */
#ifndef GAME_DEBUGGER_QUESTION_H
#define GAME_DEBUGGER_QUESTION_H

#include "ai/base/memory.h"
#include "ai/base/text.h"

#include <bestiary/ai.h>

#include <bestiary/tools.h>

/* An id of 0 means no agent. */
typedef uint32_t AgentId;

typedef enum {
    ABOUT_ACTION,
    ABOUT_NODE,
    ABOUT_KEY,
    ABOUT_SOMEBODY, // whether the agent perceived another actor
    ABOUT_PLACE,    // whether the agent saw a cell, or heard sounds from there
    ABOUT_SOUNDS,   // all recent sounds
    ABOUT_ABILITY,  // what an ability, a trigger or a rule did, or why it did nothing
    ABOUT_WRITES,   // every write to the key
} Topic;

typedef struct {
    Topic topic;
    AgentId who;
    int32_t turn;       // no later than the turn in view
    const BtTree *tree; // the tree that `node` or `key` belongs to
    BtNodeId node;
    BtKey key;
    AgentId somebody;
    BtPlace place;
    bool is_deep;       // also ask what it would take for the node to run
    bool is_quick;      // answer from the trace alone, without any replay
    int32_t first_turn; // unless this is 0, the question is about each turn from here to `turn`
    const char *ability;
} Question;

/* Maps the question's node or key to `tree`, another version of its tree. Returns false if `tree`
 * has no such node or key. */
bool question_translate(Question *question, const BtTree *tree);
bool is_same_question(const Question *a, const Question *b);

/* The turns of a range that have the same answer. */
typedef struct {
    char *text;
    BT_LIST(int32_t) turns;
    BT_LIST(int) runs; // where in `turns` each unbroken run starts
} TurnGroup;

typedef BT_LIST(TurnGroup) TurnGroups;

/* Adds the turn to the group that has this text, or to a new one. Takes ownership of `text`.
 * `previous` is the turn that came just before. */
void group_turn(TurnGroups *groups, char *text, int32_t turn, int32_t previous);
/* "turns 1 to 30", or "0.1 s to 3 s". Caller frees. */
char *range_text(const BtRegistry *registry, int32_t first_turn, int32_t last_turn);
void groups_release(TurnGroups *groups);

typedef struct {
    Question question; // its node or key refers to the tree that the creature had on that turn
    char *line;        // the one-line answer
    BtFact *facts;
    const char *sight;   // for an actor or a place: "seen", "range" and so on; or NULL
    const char *hearing; // for the latest sound from there: "heard", "wall" and so on; or NULL
    TurnGroups groups;   // for a range of turns
    char *name;          // the agent's name, which goes with `number`; NULL if it is unknown
    double number;
} Answer;

/* Builds the answer's line and facts from its groups of turns. Takes ownership of `heading`, which
 * becomes the first fact's text. */
void answer_with_groups(Answer *answer, const BtRegistry *registry, char *heading);

static inline void answer_release(Answer *answer)
{
    bt_free(answer->line);
    bt_free(answer->name);
    groups_release(&answer->groups);
    bt_fact_destroy(answer->facts);
    *answer = (Answer){0};
}

/* --- An answer's facts as an indented list. */

typedef struct {
    const BtFact *fact;
    int depth;
} FactRow;

typedef BT_LIST(FactRow) FactRows;

/* Flattens the facts, each before its causes. Caller frees. */
FactRows fact_rows(const BtFact *facts);

#endif
