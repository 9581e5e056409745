/* The debugger's record of each actor: its trace and its recent actions. */
#ifndef GAME_NARRATION_ACTOR_HISTORY_H
#define GAME_NARRATION_ACTOR_HISTORY_H

#include "ai/base/text.h"
#include "game/sim/world/watcher.h"

enum {
    RECENT_TURNS = 48,
    SMALL_WORLD = 600,          // worlds with more actors than this count as crowds
    MOST_TRACED_NODES = 300000, // a trace takes about 200 bytes per node
};

typedef struct {
    int32_t turn;
    const char *branch; // the top-level branch that the actor took; its tree owns the text
    ActionKind action;
    Cell at;
} RecentTurn;

/* The latest loss of health. */
typedef struct {
    int32_t turn; // 0 if the actor has never lost health
    int32_t amount;
    BtSymbol cause; // a text that describes the cause
    ActorId by;
} Harm;

typedef struct {
    ActorId id;
    Harm harm;
    BtTrace *trace;  // NULL if the actor has no tree
    TurnReport last; // what happened at the actor's latest chance to act
    int32_t last_turn;
    TurnReport last_action; // the same for the latest chance at which it was not idle
    int32_t last_action_turn;
    BtSymbol kept_reason; // the reason for last_action, saved when the tree is replaced; or 0
    RecentTurn recent[RECENT_TURNS]; // a ring buffer of its latest non-idle chances to act
    int recent_count;                // how many entries have ever been added to `recent`
} ActorHistory;

/* Indexed like the world's array of actors, with NULL where an actor has no history.
 * Zero-initialize it. */
typedef BT_LIST(ActorHistory *) ActorHistories;

/* False if there are too many actors or nodes, in which case only some actors have a history. */
bool can_trace_everyone(const World *world);

/* Returns NULL if this actor has no history. */
ActorHistory *actor_history_find(const ActorHistories *histories, const Actor *actor);
ActorHistory *actor_history_open(ActorHistories *histories, const World *world, const Actor *actor);
void actor_history_close(ActorHistories *histories, const Actor *actor);
void actor_history_note(ActorHistory *history, const World *world, const Actor *actor,
                        TurnReport report);
/* Copies the branch names out of the tree, which is about to be replaced. */
void actor_history_keep_labels(ActorHistory *history, BtRegistry *registry);
/* Returns the record of one of the actor's recent chances to act, or NULL if it is no longer kept.
 * An `age` of 0 is the latest. */
const RecentTurn *actor_history_recent(const ActorHistory *history, int age);

ActorHistories actor_histories_copy(const ActorHistories *histories);
size_t actor_histories_size(const ActorHistories *histories);
void actor_histories_release(ActorHistories *histories);

/* --- Writes what an actor did with one chance to act, as a line of JSON. Scripts read it, so never
 * change or remove a field. */

void put_trace_line(BtText *out, World *world, Actor *actor, const ActorHistory *history,
                    TurnReport report);
/* Writes a value in the format of a trace line. */
void put_value(BtText *out, const char *name, const World *world, BtValue value);

#endif
