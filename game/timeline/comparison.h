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
    char *reason;       // only if another activation of its own has hidden it
} NotedActivation;

/* Something that was said, or that befell somebody. */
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
    ActorId who;                      // whose doing it was; 0 if that is not known
    char *reason_now, *reason_before; // its reasons, or NULL
} Difference;

/* It listens to both timelines, and must not move, until it ends. */
void comparison_begin(Comparison *comparison, Timeline *now, Timeline *before);
void comparison_end(Comparison *comparison);

/* What has differed so far without any effect, as sentences. To free; or NULL. */
char *comparison_aside(const Comparison *comparison);
/* Call it each time that both have played a turn. */
Difference compare_turn(Comparison *comparison);
void difference_release(Difference *difference);

#endif
