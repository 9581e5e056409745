/* What the files that work on one answer share. */
#ifndef GAME_DEBUGGER_ANSWERING_H
#define GAME_DEBUGGER_ANSWERING_H

#include "game/debugger/past.h"
#include "game/debugger/question.h"
#include "game/debugger/replay.h"

typedef struct {
    Timeline *timeline;
    Answer answer;
    Replay of_turn;   // each replay is made on demand
    Replay of_action; // used if the latest action was on an earlier turn
    Past past;

    // The world just after the turn in question.
    World *world;
    Actor *actor;
    const ActorHistories *histories;
    const ActorHistory *history;
} Inquiry;

/* --- inquiry.c */

/* A replay of the last activation in which the creature ticked its tree, or NULL if unavailable. */
const Replay *last_thought(Inquiry *inquiry);
/* Adds the fact, with all that follows from it, to the answer's line as a sentence, unless it is
 * there. */
void tell_fact(Inquiry *inquiry, const BtFact *fact);

/* --- chains.c */

/* A fact for the event alone. Its text does not give the turn. */
BtFact *event_fact(const LoggedEvent *event);
BtFact *prefaced_event_fact(const char *preface, const LoggedEvent *event, bool is_dated);
/* A fact for the event, followed by each of its causes, back to a node or a key press. */
BtFact *chain_fact(Past *past, const LoggedEvent *event);
/* Adds the chain that gave the actor the status, if any did. */
void add_status_chain(BtFact *to, Past *past, ActorId bearer, const char *status, int32_t since);
/* Adds the chain that spawned the actor, if any did. */
void add_arrival_chain(BtFact *to, Past *past, ActorId newcomer, int32_t before);

typedef struct {
    ActorId target;
    const char *type;
    ActorId doer; // or 0 for anybody whose effect had a result
} WantedEffect;

/* A test for past_find. */
bool is_effect_on(const LoggedEvent *event, const void *wanted_effect);
/* The actor's death or leaving, by that turn, or NULL. */
const LoggedEvent *find_departure(Past *past, ActorId who, int32_t turn);

/* --- origins.c */

/* Follows the answer's facts beyond the tree: to the effects that wrote its keys, and the statuses
 * that changed its body. The answer must have its line. */
void add_origins(Inquiry *inquiry);
/* Adds each status of `bearer` that changes that field of its body. */
void add_statuses_changing(Inquiry *inquiry, BtFact *to, const World *world, const Actor *bearer,
                           const char *field, bool is_told);

/* Adds `origin` as a detail of `to`, and perhaps to the answer's line. */
void attach_origin(Inquiry *inquiry, BtFact *to, BtFact *origin, bool is_told);

/* --- idleness.c */

/* If the creature was stunned, asleep or slow, adds the cause after the line's first sentence. */
void add_cause_of_idleness(Inquiry *inquiry);

/* --- event_answers.c */

/* Adds what came of the creature's latest action. */
void add_consequences(Inquiry *inquiry);
/* For a creature that is not in the world. Returns false if it is not known to have been there. */
bool answer_for_departed(Inquiry *inquiry);
/* Adds the effects on the creature, and perhaps its own, that a rule has stopped since
 * that turn. */
void add_stopped_effects(Inquiry *inquiry, int32_t first_turn, bool includes_own);
/* For a thing with no tree: adds what its triggers did on that turn. */
void add_own_triggers(Inquiry *inquiry);
void answer_for_ability(Inquiry *inquiry);
void answer_for_writes(Inquiry *inquiry);

/* --- ways.c */

/* Adds the path that the creature's latest action followed, and what it went round or waited for.
 */
void add_way(Inquiry *inquiry);

#endif
