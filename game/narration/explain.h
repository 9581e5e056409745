/* Why an actor did what it did: the game's part of the answer, around the engine's. */
#ifndef GAME_NARRATION_EXPLAIN_H
#define GAME_NARRATION_EXPLAIN_H

#include "ai/base/text.h"
#include "game/narration/actor_history.h"

// `history` may be NULL. The caller destroys returned facts, and frees returned strings.
/* "stepped east". */
void add_action_phrase(BtText *out, const World *world, TurnReport report);
/* A fact on the actor's latest action (or inaction), whose only cause is the reason for it. */
BtFact *action_facts(World *world, Actor *actor, const ActorHistory *history);

/* One of its nodes, and why that ran or did not. */
BtFact *node_facts(World *world, Actor *actor, const ActorHistory *history, BtNodeId node);

/* What a key holds and where that came from. For `hp` it adds the latest damage. For a player with
 * no tree, BT_NO_KEY means `hp`. */
BtFact *key_facts(World *world, Actor *actor, const ActorHistory *history, BtKey key);

/* The facts as one sentence, with a full stop. */
char *facts_sentence(const BtFact *facts);

/* Saves the reason for the latest action as text, before the actor's tree is replaced. */
void keep_reason(World *world, Actor *actor, ActorHistory *history);

/* The deciding cause of that action and the nearest miss, in two lines at most. */
char *explain_action(World *world, Actor *actor, const ActorHistory *history);
/* Why one of its nodes ran, or did not. */
char *explain_node(World *world, Actor *actor, const ActorHistory *history, BtNodeId node);

/* Detects flipping, dithering or being stuck in the latest activations. Returns NULL if there is
 * none. */
char *spot_trouble(const ActorHistory *history);
/* A word or two on what it is doing: its body's state, or its branch. Not to be freed. */
const char *state_word(const Actor *actor, const ActorHistory *history);

#endif
