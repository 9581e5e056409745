/* Replays one turn on a copy of the world, recording details about one creature. */
#ifndef GAME_DEBUGGER_REPLAY_H
#define GAME_DEBUGGER_REPLAY_H

#include "game/narration/actor_history.h"
#include "game/sim/senses/hearing.h"
#include "game/sim/senses/sight.h"
#include "game/timeline/timeline.h"

#include <bestiary/facts.h>

/* A noise, and whether the creature in question heard it. */
typedef struct {
    int32_t turn;
    Cell at;
    ActorId maker; // or 0
    bool is_routine;
    bool has_word; // it is a shout with a message
    bool is_late;  // the noise came after the creature's chance to act on that turn
    HearingResult result;
} HeardSound;

typedef struct {
    ActorId who;
    int32_t turn;
    int32_t first_turn; // the first turn whose sounds were recorded
    Timeline *timeline; // a copy, just after the turn; NULL if that turn is no longer kept
    World *moment;      // the world at the creature's last chance to act in the turn; or NULL
    BtTrace *trace;     // the creature's trace then; NULL unless it was about to tick its tree
    BT_LIST(HeardSound) sounds;
} Replay;

Replay replay_turn(Timeline *timeline, ActorId who, int32_t turn);
void replay_release(Replay *replay);

/* --- supposing.c */
/* Facts that say what would have had to change for the node to run (caller destroys). The creature
 * must have ticked its tree in the replay. */
BtFact *what_it_would_take(const Replay *replay, BtNodeId node);

/* --- Explains whether a creature perceived an actor, a place or a sound, and gives the ranges and
 * distances involved. The caller destroys the facts. Each fact's `belief` holds the actor or place
 * that the fact is about, so that the user can ask a follow-up question. */

/* The names used by `why --json`. */
extern const char *const hearing_names[];

/* "seen", or the name of the first obstacle that hides `other` (or `cell`, if `other` is NULL). */
const char *sight_name(const World *world, const Actor *viewer, const Actor *other, Cell cell);

/* A fact whose text is `subject` followed by, for example, "did not see the player (1,1): 9 steps
 * off, and it sees 8". */
BtFact *sight_fact(const World *world, const Actor *viewer, const Actor *other, Cell cell,
                   const char *subject);

BtFact *sound_fact(const World *world, const HeardSound *sound);

/* A fact about whether the creature smelt the player's trail. */
BtFact *smell_fact(const World *world, const Actor *sniffer);

/* --- Explains an unset percept by what the creature came closest to perceiving. */

/* Explains why the creature's senses did not set the percept (caller destroys), or returns NULL if
 * they were not the cause. The fact's `belief` holds any missed value. The replay must have its
 * `moment`. */
BtFact *missed_percept(const Replay *replay, Percept percept);

/* For a pick that chose nothing: why the viewer did not perceive the nearest thing that the pick
 * would have accepted, or that there is no such thing. Returns NULL if there is nothing to add. */
BtFact *missed_candidate(const World *world, const Actor *viewer, BtNodeId pick);

/* For each percept that the facts report as unset, adds the result of missed_percept as a cause of
 * the first such fact. */
void add_missed_percepts(BtFact *facts, BtFactRole role, const Replay *replay);

/* Whether any of the facts reports an unset percept. */
bool misses_percepts(const BtFact *facts, const BtTree *tree);
/* The turn of the first fact from before `turn` that reports an unset percept, or 0. */
int32_t earlier_turn_of_missed_percept(const BtFact *facts, const BtTree *tree, int32_t turn);

/* The percept that a tree's key stands for, or PERCEPT_COUNT. */
Percept percept_of_key(const BtTree *tree, BtKey key);

#endif
