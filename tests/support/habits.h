/* Watches a game for creatures that act stupidly. */
#ifndef TESTS_SUPPORT_HABITS_H
#define TESTS_SUPPORT_HABITS_H

#include "game/session/game.h"

typedef struct {
    int swings;    // steps in a row back to where it had just been
    int blanks;    // goes in a row that came to nothing, or waited on somebody
    int blows;     // taken on one spot, with no answer
    int shuts;     // times that it opened one door, with no step between
    int betrayals; // blows in a row at somebody whom it takes for a friend, unless it is hitting
                   // back
} Faults;

typedef struct {
    ActorId id;
    Cell last, before_last;
    Faults faults;
} Habit;

enum {
    MOST_WATCHED = 100,
};

typedef struct {
    Faults patience;     // more than this many is a fault
    const char *subject; // the only kind of creature to watch; NULL for all
    char *complaint;     // about the first fault (caller frees); NULL until there is one
    Habit habits[MOST_WATCHED];
} HabitWatch;

/* `watch` must last for as long as the game is played, which must trace everybody. */
void watch_habits(HabitWatch *watch, Game *game);

#endif
