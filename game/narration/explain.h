/* Why an actor did what it did: the game's part of the answer, around the engine's. */
#ifndef GAME_NARRATION_EXPLAIN_H
#define GAME_NARRATION_EXPLAIN_H

#include "ai/base/text.h"
#include "game/narration/actor_history.h"

// `history` may be NULL. Each gives facts to destroy, or a string to free.
/* "stepped east". */
void add_action_phrase(BtText *out, const World *world, TurnReport report);
/* The actor's latest action, or its having done none, with the reason as its one cause. */
BtFact *action_facts(World *world, Actor *actor, const ActorHistory *history);

/* One of its nodes, and why that ran or did not. */
BtFact *node_facts(World *world, Actor *actor, const ActorHistory *history, BtNodeId node);

/* What one of its keys holds, and where that came from; for `hp`, also what last took some. A
 * player with no tree has only that, as BT_NO_KEY. */
BtFact *key_facts(World *world, Actor *actor, const ActorHistory *history, BtKey key);

/* With a full stop. */
char *facts_sentence(const BtFact *facts);

/* Notes the reason for its latest action in words, as its tree is about to be replaced. */
void keep_reason(World *world, Actor *actor, ActorHistory *history);

/* The deciding cause of that action and the nearest miss, in two lines at most. */
char *explain_action(World *world, Actor *actor, const ActorHistory *history);
/* Why one of its nodes ran, or did not. */
char *explain_node(World *world, Actor *actor, const ActorHistory *history, BtNodeId node);

/* A sign of a faulty tree in its latest goes: flipping, dithering or being stuck. NULL for none. */
char *spot_trouble(const ActorHistory *history);
/* A word or two on what it is doing: its body's state, or its branch. Not to be freed. */
const char *state_word(const Actor *actor, const ActorHistory *history);

#endif
