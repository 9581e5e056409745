/* Events and other callbacks for observing the world. A watcher cannot change any result. */
#ifndef GAME_SIM_WORLD_WATCHER_H
#define GAME_SIM_WORLD_WATCHER_H

#include "game/sim/world/action.h"
#include "game/sim/world/chain.h"

typedef enum {
    EVENT_ACTION, // an action is about to take effect
    EVENT_HURT,
    EVENT_HEALED,
    EVENT_DIED,
    EVENT_STUNNED,
    EVENT_WOKE,
    EVENT_SAID,
    EVENT_SHOUTED,
    EVENT_DOOR_BROKE,
    EVENT_STOLE,
    EVENT_APPEARED,
    EVENT_NOISE,
    EVENT_ABILITY,   // an ability from a file is about to be applied
    EVENT_EFFECT,    // an effect by `other` is about to be applied to `actor` or a cell
    EVENT_AFFECTED,  // the result of an effect, if no more specific EventKind fits
    EVENT_CUT_SHORT, // a chain of triggers reached its limit
    // The rest are only for explanations. Nobody in the game could perceive them.
    EVENT_SKIPPED, // an ability or an effect skipped `actor`; `formula` or else `text` says why
    EVENT_RULED,   // `actor`'s `rule` has changed the effect's amount to `amount`
    EVENT_WROTE,   // the effect has set the key `text`, or its entry at `index`, to `value`, which
                   // expires on turn `amount`
    EVENT_RENEWED, // `actor` has been spawned in place of another of its kind
    EVENT_LEFT,    // `actor` is about to leave the world without dying; `text` may say why
} EventKind;

/* A verb's forms after "you" and after "it". */
typedef struct {
    const char *you, *it;
} Verb;

typedef struct {
    EventKind kind;
    const Actor *actor; // the doer; for hurt, healed, died, stunned and woke, the actor affected
    const Actor *other; // the other party, or NULL
    Action action;
    Cell at;
    // For EVENT_APPEARED and EVENT_AFFECTED, how many events the same effect emitted before this
    // one. For EVENT_EFFECT, the effect's amount, or LEFT_OUT if it has none.
    int amount;
    const char *text;
    Verb verb;                 // for EVENT_AFFECTED: an optional verb to print before `text`
    Cause cause;               // filled in by world_emit
    const struct Noise *noise; // for EVENT_NOISE
    const EventWords *words;   // for EVENT_EFFECT
    const Formula *formula;
    const struct FormulaContext *formulas; // the context in which `formula` was evaluated
    const Ability *rule;
    BtValue index, value;
} Event;

static inline bool is_for_explanations(const Event *event)
{
    return event->kind >= EVENT_SKIPPED;
}

/* Why an actor did not think on some turn. */
typedef enum {
    IDLE_NOT,
    IDLE_ASLEEP,
    IDLE_STUNNED,
    IDLE_SLOW,
    IDLE_FAR,
    IDLE_DORMANT,
    IDLE_OUT_OF_TIME, // the turn had used up its computation budget, MAX_TURN_WORK
} Idle;

/* The record of one of an actor's chances to act: it perceived, thought and acted, or it was
 * idle. */
typedef struct {
    Action action;
    Cell from;
    Idle idle;
    bool has_thought; // false for a player who is not on autopilot
} TurnReport;

/* Each function is optional. */
typedef struct {
    void *context;
    /* Returns the trace for this actor's tick, or NULL if the actor is not traced. */
    BtTrace *(*trace_for)(void *context, const World *world, const Actor *actor);
    /* Called after the actor has perceived, and before it thinks. */
    void (*before_tick)(void *context, World *world, Actor *actor);
    void (*after_turn)(void *context, World *world, Actor *actor, TurnReport report);
    void (*event)(void *context, const World *world, const Event *event);
    /* Called on a reload. Sets `old` to the actor's trace, and `fresh` to its replacement. */
    void (*retrace)(void *context, const Actor *actor, const BtTree *tree, BtTrace **old,
                    BtTrace **fresh);
} Watcher;

void world_emit(const World *world, Event event);

/* NULL if nobody traces that actor. */
BtTrace *world_trace_for(const World *world, const Actor *actor);

#endif
