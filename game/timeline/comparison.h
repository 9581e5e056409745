/* Plays two versions of one game side by side, and finds the first difference in their actions,
 * their speech or the state of the world. */
#ifndef GAME_TIMELINE_COMPARISON_H
#define GAME_TIMELINE_COMPARISON_H

#include "game/sim/world/world.h"
#include "game/timeline/timeline.h"

typedef struct {
    ActorId who;
    int32_t number; // the number of the actor `who`
    TurnReport report;
    const char *branch; // NULL if the actor's tree was not ticked
    char *reason;       // set only if the actor acts again this turn, which overwrites its trace
} NotedActivation;

/* Something that was said, or that happened to an actor. */
typedef struct {
    EventKind kind;
    ActorId doer, subject;
    Cell at;
    int amount;
    char *words;   // NULL unless it was speech
    BtValue about; // a shout's message
    int activations_before;
} Happening;

typedef BT_LIST(Happening) Happenings;

/* What happened in one version on the latest turn. */
typedef struct {
    Timeline *timeline;
    BT_LIST(NotedActivation) activations;
    Happenings speeches, noises, effects;
} Telling;

typedef struct {
    Telling now, before;
    // Sentences that describe differences which no creature could perceive. Each may be NULL.
    char *other_branch, *private_key;
} Comparison;

/* Free its texts with difference_release. */
typedef struct {
    char *text;                       // a sentence; NULL if there is no difference
    ActorId who;                      // the actor that caused the difference, or 0 if unknown
    char *reason_now, *reason_before; // why that actor acted as it did in each version, or NULL
} Difference;

/* Starts listening to both timelines. The comparison must not move in memory until it ends. */
void comparison_begin(Comparison *comparison, Timeline *now, Timeline *before);
void comparison_end(Comparison *comparison);

/* Describes the differences so far that changed no outcome, such as another branch that chose the
 * same action. Caller frees. Returns NULL if there are none. */
char *comparison_aside(const Comparison *comparison);
/* Compares the latest turn. Call it each time that both timelines have played a turn. */
Difference compare_turn(Comparison *comparison);
void difference_release(Difference *difference);

/* --- Finds how two worlds differ in anything that a creature could perceive, now or when a timer
 * ends. The worlds may number species and items differently, so those are compared by name. */

typedef struct {
    char *text;      // such as "the orc has 3 health; before, 5", or NULL. Caller frees.
    ActorId subject; // 0 if no actor is involved, as for terrain or a pile
} StateDifference;

/* The actor `suspect`, which may be 0, is compared first. */
StateDifference state_difference(const World *now, const World *before, ActorId suspect);
/* Describes the first difference in any actor's own blackboard (caller frees), or returns NULL. */
char *private_difference(const World *now, const World *before);

/* --- key_difference.c */
/* For an actor that is alive in both worlds, describes a difference in the keys that it lets other
 * creatures read. */
char *shown_key_difference(const Self *now, const Self *before);
/* Describes a difference in the actor's own blackboard, among the keys that both trees have. */
char *private_key_difference(const Self *now, const Self *before);
/* Describes a pack key that differs. Sets `writer` to the actor that wrote the key, or to 0. */
char *pack_key_difference(const World *now, const World *before, ActorId *writer);

#endif
