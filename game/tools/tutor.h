/* Tracks a lesson's steps, and tests the user's repair of a tree. This module needs no screen. */
#ifndef GAME_TOOLS_TUTOR_H
#define GAME_TOOLS_TUTOR_H

#include "game/content/lesson.h"
#include "game/session/game.h"

typedef struct {
    int versions;              // how many trees had been loaded when the step began
    int checked_versions;      // how many trees had been loaded when a repair was last checked
    const Expectation *missed; // the expectation that the latest repair failed; or NULL
    uint64_t missed_seed;
    const MapTest *checked; // the test that was run on the latest edit; or NULL
    bool has_scene;         // the user should be shown that test; the caller resets this
    char *remark;           // a message about a skipped step; the caller takes and frees it
} Tutor;

/* What the user has just done. */
typedef struct {
    int key; // or PRESS_NONE
    bool has_rerun_differed;
} Doings;

/* Returns NULL if the game is not a lesson. */
const Lesson *lesson_of(const Game *game);
bool lesson_is_complete(const Game *game);
/* Whether the current step asks for a repair. */
bool lesson_wants_repair(const Game *game);

Tutor tutor_begin(const Game *game);
/* Whether a tree has been edited since the last call of tutor_follow. */
bool tutor_has_edit(const Tutor *tutor, const Game *game);
/* Moves the lesson on, past every step that is done. */
void tutor_follow(Tutor *tutor, Game *game, Doings doings);
/* The current hint (caller frees), or NULL if the game is not a lesson. */
char *tutor_hint(const Tutor *tutor, const Game *game);
/* Restarts the game, and plays the test that checks the lesson's repair, so that the user can see
 * it. Does nothing and returns false if the lesson has no such test. */
bool tutor_stage_check(const Tutor *tutor, Game *game);

#endif
