/* The log: what the player sees and hears. */
#ifndef GAME_NARRATION_NARRATE_H
#define GAME_NARRATION_NARRATE_H

#include "ai/base/text.h"
#include "game/sim/world/watcher.h"

typedef enum {
    TONE_PLAIN,
    TONE_SPEECH,
    TONE_GOOD,
    TONE_DANGER,
} Tone;

/* As saves name them; ends with NULL. */
extern const char *const tone_names[];

/* Whether the player, or whoever watches a map without one, sees this actor. */
bool is_in_view(const World *world, const Actor *actor);
/* Whether the sound of an event reaches the same one. */
bool is_heard(const World *world, const Event *event);
/* Whoever stands there, or else the last object that lies there; NULL for none. Unless it is `all`
 * that is shown, it must be in view. */
Actor *actor_shown_at(const World *world, Cell cell, bool all);
/* "the guard", "your dog", "you", or a name of its own that has a capital. */
void add_actor_phrase(BtText *out, const World *world, const Actor *actor);
/* The same, but "the player", and with a number if there are several: "wolf #3". */
void add_exact_phrase(BtText *out, const World *world, const Actor *actor);

/* Adds the log's words for an event, or nothing if the player would not notice it. */
Tone narrate(BtText *out, const World *world, const Event *event);
void capitalize(BtText *text);
/* Returns it a capital and a full stop, unless it is empty. */
void finish_sentence(BtText *text);

#endif
