/* Two versions of one game, played side by side and compared by what happens in them: actions,
 * words, and then the state of the world. */
#ifndef GAME_TIMELINE_COMPARISON_H
#define GAME_TIMELINE_COMPARISON_H

#include "game/sim/world/world.h"
#include "game/timeline/timeline.h"

/* One actor's activation. */
typedef struct {
    ActorId who;
    int32_t number; // of that actor
    TurnReport report;
    const char *branch; // NULL unless it thought
    char *reason;       // set only if a later activation overwrote its trace
} NotedActivation;

/* Something that was said, or that happened to an actor. */
typedef struct {
    EventKind kind;
    ActorId doer, subject;
    Cell at;
    int amount;
    char *words;   // NULL unless it was speech
    BtValue about; // what a noise tells its maker's friends
    int goes_before;
} Happening;

typedef BT_LIST(Happening) Happenings;

/* One version's latest turn. */
typedef struct {
    Timeline *timeline;
    BT_LIST(NotedActivation) activations;
    Happenings speeches, noises, effects;
} Telling;

typedef struct {
    Telling now, before;
    // Sentences on differences that no creature could perceive; each may be NULL.
    char *other_branch, *private_key;
} Comparison;

/* To release. */
typedef struct {
    char *text;                       // a sentence; NULL if there is no difference
    ActorId who;                      // who caused it; 0 if that is not known
    char *reason_now, *reason_before; // its reasons, or NULL
} Difference;

/* Starts listening to both timelines. The comparison must not move in memory until it ends. */
void comparison_begin(Comparison *comparison, Timeline *now, Timeline *before);
void comparison_end(Comparison *comparison);

/* Sentences on the differences so far that had no effect (caller frees), or NULL. */
char *comparison_aside(const Comparison *comparison);
/* Call it each time that both have played a turn. */
Difference compare_turn(Comparison *comparison);
void difference_release(Difference *difference);

/* --- How two worlds differ in anything that a creature could perceive, now or when a timer ends.
 * Their casts may differ, so things are compared by name. */

typedef struct {
    char *text;      // "the orc has 3 health; before, 5". NULL if they are alike; to free.
    ActorId subject; // 0 if the difference is in the terrain
} StateDifference;

/* The actor `suspect`, which may be 0, is compared first. */
StateDifference state_difference(const World *now, const World *before, ActorId suspect);
/* The first key that differs, as in "the orc has its key "n" at 2; before, 1". To free; or NULL. */
char *private_difference(const World *now, const World *before);

/* --- key_difference.c */
/* "shows n as 2; before, as 1", for one actor that is alive in both. */
char *shown_key_difference(const Self *now, const Self *before);
/* "has n as 2; before, as 1", among the keys that both of its trees keep to themselves. */
char *private_key_difference(const Self *now, const Self *before);
/* "pack.n of the pack wolves is 2; before, 1". `writer` gets whoever wrote it, or 0. */
char *pack_key_difference(const World *now, const World *before, ActorId *writer);

#endif
