/* Why an actor did what it did: the game's part of the answer, around the engine's. */
#ifndef GAME_NARRATION_EXPLAIN_H
#define GAME_NARRATION_EXPLAIN_H

#include "ai/base/text.h"
#include "game/narration/actor_history.h"

// Each gives a string to free. `history` may be NULL.
/* "stepped east". */
void add_deed_phrase(BtText *out, const World *world, TurnReport report);
/* The reason for the actor's latest deed, or for its having done none, as whole sentences. */
char *explain_deed(World *world, Actor *actor, const ActorHistory *history);
/* Why one of its nodes ran, or did not. */
char *explain_node(World *world, Actor *actor, const ActorHistory *history, BtNodeId node);
/* What one of its keys holds, and where that came from; for `hp`, also what last took some. */
char *explain_key(World *world, Actor *actor, const ActorHistory *history, BtKey key);
/* A sign of a faulty tree in its latest goes: flipping, dithering or being stuck. NULL for none. */
char *spot_trouble(const ActorHistory *history);
/* A word or two on what it is doing: its body's state, or its branch. Not to be freed. */
const char *state_word(const Actor *actor, const ActorHistory *history);

#endif
