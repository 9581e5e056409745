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

/* Whether the player sees this actor. On a map with no player, only hidden objects are unseen. */
bool is_in_view(const World *world, const Actor *actor);
/* Whether the player hears the event. On a map with no player, every event is heard. */
bool is_heard(const World *world, const Event *event);
/* Returns the creature on the cell, or else the last object there, or NULL. Unless `all` is set,
 * only actors in view count. */
Actor *actor_shown_at(const World *world, Cell cell, bool all);
/* A species' name, with its underscores turned into spaces. Caller frees. */
char *spoken_name(const char *name);
/* Appends "the guard", "your dog", "you", or the actor's own name if the name is capitalized. */
void add_actor_phrase(BtText *out, const World *world, const Actor *actor);

/* Like actor_name and add_actor_phrase, but going by the actor's looks, as the player does. */
const char *apparent_name(const World *world, const Actor *actor);
void add_apparent_phrase(BtText *out, const World *world, const Actor *actor);
/* Like add_actor_phrase, but says "the player", and numbers duplicates: "wolf #3". */
void add_exact_phrase(BtText *out, const World *world, const Actor *actor);

/* Adds the log's words for an event, or nothing if the player would not notice it. */
Tone narrate(BtText *out, const World *world, const Event *event);
void capitalize(BtText *text);
/* Capitalizes the text and ends it with a full stop, unless the text is empty. */
void finish_sentence(BtText *text);

/* --- A creature's mood, which is derived from its real state and shown as a mark on the map. */

typedef enum {
    MOOD_CALM, // the player and objects are always calm
    MOOD_ASLEEP,
    MOOD_STUNNED,
    MOOD_SUSPICIOUS, // a clue, such as a noise, was recently set in a key that its tree reads
    MOOD_ALERTED,    // it perceives an enemy, has just been hurt, or is running away
    MOOD_COUNT,
} Mood;

bool is_fleeing(const World *world, const Actor *actor);
Mood mood_of(const World *world, const Actor *actor);

#endif
