/* The log: what the player sees and hears. */
#ifndef GAME_NARRATION_NARRATE_H
#define GAME_NARRATION_NARRATE_H

#include "ai/base/text.h"
#include "game/sim/world/watcher.h"
#include "game/sim/world/world.h"

typedef enum {
    TONE_PLAIN,
    TONE_SPEECH,
    TONE_GOOD,
    TONE_DANGER,
} Tone;

/* The names used in saves; ends with NULL. */
extern const char *const tone_names[];

/* Whether the player, or whoever watches a map without one, sees this actor. */
bool is_in_view(const World *world, const Actor *actor);
/* Whether the player, or whoever watches a map without one, hears the event. */
bool is_heard(const World *world, const Event *event);
/* The creature on the cell, or else the last object there, or NULL. Unless `all` is set, it must be
 * in view. */
Actor *actor_shown_at(const World *world, Cell cell, bool all);
/* Appends "the guard", "your dog", "you", or the actor's own name if that has a capital. */
void add_actor_phrase(BtText *out, const World *world, const Actor *actor);
/* Like add_actor_phrase, but says "the player", and numbers duplicates: "wolf #3". */
void add_exact_phrase(BtText *out, const World *world, const Actor *actor);

/* Adds the log's words for an event, or nothing if the player would not notice it. */
Tone narrate(BtText *out, const World *world, const Event *event);
void capitalize(BtText *text);
/* Adds a capital and a full stop, unless the text is empty. */
void finish_sentence(BtText *text);

/* --- A creature's mood, shown as a mark on the map. It is derived from the creature's real state.
 */

typedef enum {
    MOOD_CALM, // the player and objects are always calm
    MOOD_ASLEEP,
    MOOD_STUNNED,
    MOOD_SUSPICIOUS, // it has a fresh clue, of a kind that its tree reads
    MOOD_ALERTED,    // it perceives an enemy, has just been hurt, or is running away
    MOOD_COUNT,
} Mood;

bool is_fleeing(const World *world, const Actor *actor);
Mood mood_of(const World *world, const Actor *actor);

#endif
