/* Declarations shared by the files that build an answer. */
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
/* Appends the fact and the facts under it to the answer's line as one sentence, unless the line
 * already has that sentence. */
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
    ActorId doer; // 0 matches any actor whose effect changed something
} WantedEffect;

/* An EventFilter for past_find. */
bool is_effect_on(const LoggedEvent *event, const void *wanted_effect);
/* The actor's death or leaving, by that turn, or NULL. */
const LoggedEvent *find_departure(Past *past, ActorId who, int32_t turn);

/* --- origins.c */

/* Follows the answer's facts beyond the tree: to the effects that wrote its keys, and the statuses
 * that changed its body. The answer must have its line. */
void add_origins(Inquiry *inquiry, BtFact *facts);
/* Adds each status of `bearer` that changes that field of its body. */
void add_statuses_changing(Inquiry *inquiry, BtFact *to, const World *world, const Actor *bearer,
                           const char *field, bool is_told);

/* Adds `origin` as a detail of `to`. If `is_told`, also appends it to the answer's line. */
void attach_origin(Inquiry *inquiry, BtFact *to, BtFact *origin, bool is_told);

/* --- idleness.c */

/* If the creature was stunned, asleep or slow, adds the cause after the line's first sentence. */
void add_cause_of_idleness(Inquiry *inquiry);

/* --- event_answers.c */

/* Adds the consequences of the creature's latest action. */
void add_consequences(Inquiry *inquiry);
/* Answers for a creature that has died or left. Returns false if there is no record that it was in
 * the world. */
bool answer_for_departed(Inquiry *inquiry);
/* Adds the effects on the creature that a rule has stopped since `first_turn`. If `includes_own`,
 * also adds the stopped effects that the creature caused. */
void add_stopped_effects(Inquiry *inquiry, int32_t first_turn, bool includes_own);
/* For a thing with no tree: adds what its triggers did on that turn. */
void add_own_triggers(Inquiry *inquiry);
void answer_for_ability(Inquiry *inquiry);

/* --- key_writes.c */

void answer_for_writes(Inquiry *inquiry);

/* --- ways.c */

/* Adds the path that the creature's latest action followed, and what it went round or waited for.
 */
void add_way(Inquiry *inquiry);

#endif
