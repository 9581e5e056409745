/* A record of the effects in some turns, each linked to what set it off. */
#ifndef GAME_NARRATION_EVENT_LOG_H
#define GAME_NARRATION_EVENT_LOG_H

#include "game/narration/actor_history.h"

typedef enum {
    LOGGED_ACTION, // kept only if it caused another event in the log
    LOGGED_ABILITY,
    LOGGED_EFFECT,
    LOGGED_SKIP,  // an ability, an effect or a rule that did not apply
    LOGGED_RULE,  // a rule that changed an effect
    LOGGED_WRITE, // a node wrote the key named by the log's `key`
    LOGGED_THEFT,
    LOGGED_ARRIVAL,
    LOGGED_DEATH,
    LOGGED_LEAVING,
} LoggedKind;

enum {
    NOT_A_STATUS = -1,
};

/* A copy of an actor's details at the time of an event, since the actor may be gone now. */
typedef struct {
    ActorId id; // 0 for nobody
    int32_t number;
    BtSymbol pack;
    bool is_object;
    const char *name;
    const char *phrase;
} Party;

typedef struct LoggedEvent {
    LoggedKind kind;
    int32_t turn;
    Party by, to;
    const struct LoggedEvent
        *cause; // the effect or the action in this turn that set it off, or NULL

    const Ability *ability; // may be NULL, as may `effect` and `source`
    const Effect *effect;
    const BtJson *source;
    int32_t status_since; // when the doer gained the status that has the ability, or NOT_A_STATUS

    EventWords words;
    Cell at;           // where an ability was aimed, an effect landed, or somebody died
    int32_t amount;    // the amount that was applied; LEFT_OUT if there is none
    bool has_result;   // the effect changed something
    bool is_modified;  // a rule or armor changed the amount
    bool is_cancelled; // by a rule
    ActorId master;    // set if the actor left because this master had gone
    const char *item;  // the name of the item that was stolen, or NULL
    const char *key;   // the key that was written, or NULL
    BtValue index, value;
    int32_t expires; // the first turn on which the written value is unset, or 0 for never
    int64_t order;   // higher for a later write by the same actor

    // The parts of the event's text, which logged_event_text joins.
    const char *subject, *what, *notes;
} LoggedEvent;

/* Zero-initialize it. */
typedef struct {
    BT_LIST(LoggedEvent *) events;
    const char *key; // optional: the writes of nodes to this key are logged too

    BtArena arena;
    BT_LIST(LoggedEvent *) chain; // the effects in the latest chain reaction, by their number
    LoggedEvent *action;          // the latest action, once it has caused an event
    ActorId actor;                // who did the latest action
    TurnReport report;
    const BtTree *tree; // with `node`, what chose that action; NULL for a key press
    BtNodeId node;
} EventLog;

/* These two are for a Listener whose context is the log. */
void event_log_note_event(void *context, const World *world, const Event *event);
void event_log_note_activation(void *context, World *world, Actor *actor,
                               const ActorHistory *history, TurnReport report);

/* Empties the log. It keeps its `key`. */
void event_log_release(EventLog *log);

/* --- event_text.c */

/* The event as a clause, without its turn: "a blow from the rat dealt 1 damage to the dog". Caller
 * frees. */
char *logged_event_text(const LoggedEvent *event);

/* Writes the event as a line of `run --events`. Returns false, writing nothing, unless it is an
 * effect, a theft or a death. */
bool put_logged_event(BtText *out, const LoggedEvent *event);

#endif
