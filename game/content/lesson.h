/* A map's `lesson`: steps with hints, which advance as the player acts. The last step is the
 * goal. */
#ifndef GAME_CONTENT_LESSON_H
#define GAME_CONTENT_LESSON_H

#include "game/content/expectation.h"

typedef struct {
    const char *hint;
    const char *node, *field;
    const BtJson *until;
    const char *until_key;
    bool until_change;
    bool until_difference;
    const BtJson *until_passes;
    Expectation claim; // the expectation in `until`
    MapTest *check;    // the test in `until_passes`; or NULL
} LessonStep;

typedef struct Lesson {
    const char *chapter;
    const char *study;
    const BtJson *steps_json;
    const char *break_it;
    BT_LIST(LessonStep) steps;
} Lesson;

extern const BtParam lesson_params[];
extern const BtParam lesson_step_params[];

/* Reads the map's lesson, reporting any errors. Free it with lesson_destroy. */
Lesson *lesson_read(const Map *map, BtDiagnostics *diagnostics);
void lesson_destroy(Lesson *lesson);

#endif
