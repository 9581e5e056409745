/* Explains an actor's action. The library explains its tree, and this adds the game's own facts. */
#ifndef GAME_NARRATION_EXPLAIN_H
#define GAME_NARRATION_EXPLAIN_H

#include "ai/base/text.h"
#include "game/narration/actor_history.h"
#include "game/sim/world/species.h"

#include <bestiary/facts.h>

// `history` may be NULL. The caller destroys returned facts, and frees returned strings.
/* "stepped east". */
void add_action_phrase(BtText *out, const World *world, TurnReport report);
/* A fact on the actor's latest action (or inaction), whose only cause is the reason for it. */
BtFact *action_facts(World *world, Actor *actor, const ActorHistory *history);

/* Facts on why one of the actor's nodes ran, or did not. */
BtFact *node_facts(World *world, Actor *actor, const ActorHistory *history, BtNodeId node);

/* What a key holds and where that came from. For `hp` it adds the latest damage. For a player with
 * no tree, BT_NO_KEY means `hp`. */
BtFact *key_facts(World *world, Actor *actor, const ActorHistory *history, BtKey key);

/* The facts as one sentence, with a full stop. */
char *facts_sentence(const BtFact *facts);

/* Saves the reason for the latest action as text, before the actor's tree is replaced. */
void keep_reason(World *world, Actor *actor, ActorHistory *history);

/* The main cause of the latest action, and the branch that came closest, in at most two lines. */
char *explain_action(World *world, Actor *actor, const ActorHistory *history);
/* Why one of its nodes ran, or did not. */
char *explain_node(World *world, Actor *actor, const ActorHistory *history, BtNodeId node);

/* Detects flipping, dithering or being stuck in the latest activations. Returns NULL if there is
 * none. */
char *spot_trouble(const ActorHistory *history);
/* The actor's state, such as "asleep", or else its branch's name. Do not free it. */
const char *state_word(const Actor *actor, const ActorHistory *history);

/* --- The line under the map: as much of an explanation as fits two rows of an 80-column screen. */

enum {
    HEADLINE_COLUMNS = 78,
    HEADLINE_ROWS = 2,
};

/* The label that the screen puts before the headline. */
#define HEADLINE_PREFIX "Why: "

/* Words the facts of an action, and changes their roles to match what was included. Caller
 * frees. */
char *headline(BtFact *action);

/* Like headline, but returns only the reason, sized to follow the words in `action`. */
char *shortest_reason(const char *action, BtFact *reason);

/* --- Describes what abilities can do, and which one caused an event. */

/* Describes the cause of an EVENT_HURT: the ogre's "slam" (ogre.json:7). Caller frees. */
char *harm_cause(const World *world, const Event *event);
/* A fact on when and how the actor last lost health. */
BtFact *harm_fact(const World *world, const Actor *actor, const ActorHistory *history);

/* Appends " It last lost 3 health on turn 9, to ...", or nothing. `history` may be NULL. */
void add_harm(BtText *out, const World *world, const Actor *actor, const ActorHistory *history);
/* Appends a sentence on each of the species' abilities, offers and triggers. */
void add_powers(BtText *out, const Species *species, int armor);
/* Appends the statuses with their remaining turns, such as "poisoned 3, hasted". */
void add_statuses(BtText *out, const World *world, const Actor *actor);

#endif
