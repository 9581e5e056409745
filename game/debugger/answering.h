/* Declarations shared by the files that answer the debugger's questions about a creature. */
#ifndef GAME_DEBUGGER_ANSWERING_H
#define GAME_DEBUGGER_ANSWERING_H

#include "game/debugger/past.h"
#include "game/debugger/question.h"
#include "game/debugger/replay.h"

typedef struct {
    Timeline *timeline;
    Answer answer;
    Replay of_turn;   // replays the turn in question; made on demand
    Replay of_action; // replays the latest action's turn, if that is earlier; made on demand
    Past past;

    // The world just after the turn in question.
    World *world;
    Actor *actor;
    const ActorHistories *histories;
    const ActorHistory *history;
} Inquiry;

/* --- inquiry.c */

/* A replay of the turn on which the creature last ticked its tree, or NULL if unavailable. */
const Replay *last_thought(Inquiry *inquiry);
/* Appends the fact and its causes to the one-line answer as one sentence, unless that sentence is
 * there already. */
void tell_fact(Inquiry *inquiry, const BtFact *fact);

/* --- chains.c */

/* A fact that states the event, without its causes or its turn. */
BtFact *event_fact(const LoggedEvent *event);
BtFact *prefaced_event_fact(const char *preface, const LoggedEvent *event, bool is_dated);
/* A fact for the event, followed by each of its causes, back to a node or a key press. */
BtFact *chain_fact(Past *past, const LoggedEvent *event);
/* Adds the chain of events that gave the actor the status, if there is one. */
void add_status_chain(BtFact *to, Past *past, ActorId bearer, const char *status, int32_t since);
/* Adds the chain of events that spawned the actor, if there is one. */
void add_arrival_chain(BtFact *to, Past *past, ActorId newcomer, int32_t before);

typedef struct {
    ActorId target;
    const char *type;
    ActorId doer; // 0 matches any actor whose effect changed something
} WantedEffect;

/* The context of an EventFilter that compares events with a name, or with a test's text. */
typedef struct {
    ActorId target;
    const char *text;
} WantedText;

/* An EventFilter for past_find. */
bool is_effect_on(const LoggedEvent *event, const void *wanted_effect);
/* An EventFilter for past_find. `victim` points to an ActorId. */
bool is_blow_from_another(const LoggedEvent *event, const void *victim);
/* The event in which the actor died or left, on or before `turn`; or NULL. */
const LoggedEvent *find_departure(Past *past, ActorId who, int32_t turn);

/* --- origins.c */

/* Extends the facts with causes from outside the tree: the effects that wrote the creature's keys,
 * and the statuses that changed its stats. The answer's `line` must already be set. */
void add_origins(Inquiry *inquiry, BtFact *facts);

/* Adds `origin` as a detail of `to`. If `is_told`, also appends it to the answer's line. */
void attach_origin(Inquiry *inquiry, BtFact *to, BtFact *origin, bool is_told);

/* The world as it was at the tick that the fact describes, or NULL if no replay has it. */
const World *moment_of(Inquiry *inquiry, const BtFact *fact);
/* Adds the statuses behind one obstacle to the senses. `parent` is the fact about what was missed.
 */
void follow_sense(Inquiry *inquiry, BtFact *fact, const BtFact *parent, bool is_told);

/* --- key_origins.c */

/* Adds the write, blow or status behind a fact about a key. */
void follow_key(Inquiry *inquiry, BtFact *fact, bool is_told);
/* The latest such effect in those turns, with its chain of causes; or NULL. */
BtFact *effect_chain(Inquiry *inquiry, WantedEffect wanted, int32_t first_turn, int32_t last_turn);

/* --- pick_origins.c */

/* If a `pick` node failed, adds the table entries that it read, the statuses that had changed who
 * its friends were, and the nearest fit candidate that the creature did not perceive. */
void follow_pick(Inquiry *inquiry, BtFact *remark, bool is_told);

/* --- statuses.c */

/* Whether the text of a test has `word` as the last argument of a call: has(self, 'word'). */
bool quotes(const char *text, const char *word);
/* Adds a fact for each status of `bearer` that changes its stat `field`, such as "speed". */
void add_statuses_changing(Inquiry *inquiry, BtFact *to, const World *world, const Actor *bearer,
                           const char *field, bool is_told);
/* The same, for the statuses of the creature in question that change one sense, such as "hearing".
 */
void add_statuses_changing_sense(Inquiry *inquiry, BtFact *to, const World *world,
                                 const char *sense, bool is_told);
/* Adds the statuses of `bearer` that the test asks about, by their name or by a tag. */
void add_statuses_named(Inquiry *inquiry, BtFact *test, const World *world, const Actor *bearer,
                        bool is_told);
/* For a test of a status that the creature lacks in `world`: adds the effect that last gave it. */
void add_lapsed_status(Inquiry *inquiry, BtFact *test, const World *world);
/* Adds each status that the creature had two turns ago, and has lost since. */
void add_ended_statuses(Inquiry *inquiry);
/* Starts the answer by saying whether the creature has that status, and what last gave it. */
void answer_for_status(Inquiry *inquiry, int species);

/* --- idleness.c */

/* If the creature was stunned, asleep or slow, inserts the cause after the first sentence of the
 * one-line answer. */
void add_cause_of_idleness(Inquiry *inquiry);
/* For a sleeper: adds why the latest sound, other than a footstep, did not wake it. */
void add_unheard_sound(Inquiry *inquiry, const Replay *replay);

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
/* Adds how the creature has regained health since it was last hurt. */
void add_recovery(Inquiry *inquiry);
void answer_for_ability(Inquiry *inquiry);

/* --- key_writes.c */

/* Whether the event wrote to the owner's key. A pack's key counts for every member. */
bool is_write_to(const LoggedEvent *event, const Actor *owner, const BtKeyInfo *key);
void answer_for_writes(Inquiry *inquiry);

/* --- ways.c */

/* Adds the path that the creature's latest action followed, and what it went round or waited for.
 */
void add_way(Inquiry *inquiry);

#endif
