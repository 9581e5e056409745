/* Two versions of one game, played side by side and compared by what happens in them: actions,
 * words, and then the state of the world. */
#ifndef GAME_TIMELINE_COMPARISON_H
#define GAME_TIMELINE_COMPARISON_H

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

#endif
