/* The debugger's record of each actor: its trace and its recent actions. */
#ifndef GAME_NARRATION_ACTOR_HISTORY_H
#define GAME_NARRATION_ACTOR_HISTORY_H

#include "ai/base/text.h"
#include "game/sim/world/watcher.h"

enum {
    RECENT_TURNS = 48,
    SMALL_WORLD = 600,          // actors
    MOST_TRACED_NODES = 300000, // a trace takes about 200 bytes per node
};

typedef struct {
    int32_t turn;
    const char *branch; // the top-level branch that it took; owned by its tree
    ActionKind action;
    Cell at;
} RecentTurn;

/* The latest loss of health. */
typedef struct {
    int32_t turn; // 0 for none
    int32_t amount;
    BtSymbol cause; // in words
    ActorId by;
} Harm;

typedef struct {
    ActorId id;
    Harm harm;
    BtTrace *trace;  // NULL if it has no tree
    TurnReport last; // its latest activation
    int32_t last_turn;
    TurnReport last_action; // its latest activation that was not idle
    int32_t last_action_turn;
    BtSymbol
        kept_reason; // the reason for that action as text, saved when its tree is replaced; or 0
    RecentTurn recent[RECENT_TURNS]; // a ring of its latest non-idle activations
    int recent_count;                // ever
} ActorHistory;

/* Indexed by slot, with NULL where there is no history. Zero-initialize it. */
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
/* Returns a recent activation, where 0 is the latest. NULL if it is no longer kept. */
const RecentTurn *actor_history_recent(const ActorHistory *history, int age);

ActorHistories actor_histories_copy(const ActorHistories *histories);
size_t actor_histories_size(const ActorHistories *histories);
void actor_histories_release(ActorHistories *histories);

/* --- One actor's activation, as a line of JSON. Scripts read these, so fields are only ever added.
 */

void put_trace_line(BtText *out, World *world, Actor *actor, const ActorHistory *history,
                    TurnReport report);
/* Writes a value in the format of a trace line. */
void put_value(BtText *out, const char *name, const World *world, BtValue value);

#endif
