/* The world in sentences. */
#ifndef GAME_NARRATION_WORDS_H
#define GAME_NARRATION_WORDS_H

#include "ai/base/text.h"
#include "game/narration/actor_history.h"

typedef enum {
    TONE_PLAIN,
    TONE_SPEECH,
    TONE_GOOD,
    TONE_DANGER,
} Tone;

// narrate.c
/* Whether the player, or whoever watches a map without one, sees this actor. */
bool is_in_view(const World *world, const Actor *actor);
/* "the guard", "your dog", "you", or a name of its own that has a capital. */
void add_actor_phrase(BtText *out, const World *world, const Actor *actor);
/* Adds the log's line for an event, or nothing if the player would not notice it. */
Tone narrate(BtText *out, const World *world, const Event *event);
void capitalize(BtText *text);

// account.c. Each gives a string to free. `dossier` may be NULL.
/* "stepped east". */
void add_deed_phrase(BtText *out, TurnReport report);
/* The reason for the actor's latest deed, or for its having done none, as whole sentences. */
char *explain_deed(World *world, Actor *actor, const ActorHistory *history);
/* Why one of its nodes ran, or did not. */
char *explain_node(World *world, Actor *actor, const ActorHistory *history, BtNodeId node);
/* A sign of a faulty tree in its latest goes: flipping, dithering or being stuck. NULL for none. */
char *spot_trouble(const ActorHistory *history);
/* A word or two on what it is doing: its body's state, or its branch. Not to be freed. */
const char *state_word(const Actor *actor, const ActorHistory *history);

#endif
