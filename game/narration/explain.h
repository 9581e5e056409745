/* Explains an actor's action. The library explains the tree, and this module adds game facts. */
#ifndef GAME_NARRATION_EXPLAIN_H
#define GAME_NARRATION_EXPLAIN_H

#include "ai/base/text.h"
#include "game/narration/actor_history.h"
#include "game/sim/world/species.h"

#include <bestiary/facts.h>

// `history` may be NULL. The caller destroys returned facts, and frees returned strings.
/* Appends the action in the past tense, such as "stepped east". */
void add_action_phrase(BtText *out, const World *world, TurnReport report);
/* A fact that states the actor's latest action or inaction, with the reason as its only cause. */
BtFact *action_facts(World *world, Actor *actor, const ActorHistory *history);

/* Facts that explain why one of the actor's nodes ran, or did not run. */
BtFact *node_facts(World *world, Actor *actor, const ActorHistory *history, BtNodeId node);

/* Facts that give a key's value and the source of that value. For `hp`, they include the latest
 * damage. For a player with no tree, BT_NO_KEY means `hp`. */
BtFact *key_facts(World *world, Actor *actor, const ActorHistory *history, BtKey key);

/* The facts as one sentence, with a full stop. */
char *facts_sentence(const BtFact *facts);

/* Saves the reason for the latest action as text, before the actor's tree is replaced. */
void keep_reason(World *world, Actor *actor, ActorHistory *history);

/* Describes the latest action, its causes, and the branch that came closest to running. */
char *explain_action(World *world, Actor *actor, const ActorHistory *history);
/* Like explain_action, but starts from the result of action_facts. */
char *action_sentences(const BtTree *tree, const BtFact *action, BtReasonLength length);
/* Like explain_action, but gives only the main causes, and puts each sentence on its own line. */
char *explain_action_briefly(World *world, Actor *actor, const ActorHistory *history);
/* A sentence that explains why one of the actor's nodes ran, or did not run. */
char *explain_node(World *world, Actor *actor, const ActorHistory *history, BtNodeId node);

/* Whether the actor's latest ticks alternated between two branches. */
bool is_flipping(const ActorHistory *history);
/* Like is_flipping, for a list of branches with the latest first. */
bool branches_flip(const char *const *branches, int count);
/* If the actor's latest actions made no progress, says how it is stuck. Otherwise returns NULL. */
const char *how_it_is_stuck(const Actor *actor, const ActorHistory *history);
/* A warning that the actor is flipping between branches or is stuck; or NULL. */
char *spot_trouble(const Actor *actor, const ActorHistory *history);
/* The actor's state, such as "asleep", or else its latest branch's name. Do not free the text. */
const char *state_word(const Actor *actor, const ActorHistory *history);

/* --- Describes what abilities can do, and which ability caused an event. */

/* Such as: the ability "slam" of the ogre (ogre.json:7). `doer` and `source` may be NULL. Caller
 * frees. */
char *ability_phrase(const World *world, const Ability *ability, const Actor *doer,
                     const BtJson *source);

typedef struct {
    const char *name;
    const char *text; // NULL if there is none
} Blank;

/* Appends an effect type's `summary` or `past` template, with its blanks filled in. `blanks` ends
 * with {0}, and may be NULL. A blank that is not in `blanks` is filled from the effect's field of
 * that name. */
void fill_in_template(BtText *out, const char *template, const Effect *effect, const Blank *blanks);

/* Describes the cause of an EVENT_HURT: the ogre's "slam" (ogre.json:7). Caller frees. */
char *harm_cause(const World *world, const Event *event);
/* A fact that says when and how the actor last lost health. */
BtFact *harm_fact(const World *world, const Actor *actor, const ActorHistory *history);

/* Appends " It last lost 3 health on turn 9, to ...", or nothing. `history` may be NULL. */
void add_harm(BtText *out, const World *world, const Actor *actor, const ActorHistory *history);
/* Appends a sentence on each of the species' abilities, offers and triggers. */
void add_powers(BtText *out, const Species *species, int armor);
/* Appends the statuses with their remaining turns, such as "poisoned 3, hasted". */
void add_statuses(BtText *out, const World *world, const Actor *actor);

/* Such as: "chase" (wolf.json:12) */
void add_node_and_line(BtText *out, const BtTree *tree, BtNodeId node);

#endif
