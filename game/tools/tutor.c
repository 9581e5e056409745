#include "game/tools/tutor.h"

#include "ai/base/diagnostics.h"
#include "game/content/map.h"
#include "game/tools/judge.h"

#include "game/session/keys.h"
#include <limits.h>
#include <string.h>

const Lesson *lesson_of(const Game *game)
{
    return game->map ? game->map->lesson : NULL;
}

bool lesson_is_complete(const Game *game)
{
    return lesson_of(game) && game->lesson_step >= lesson_of(game)->steps.count;
}

bool lesson_wants_repair(const Game *game)
{
    return lesson_of(game) && !lesson_is_complete(game) &&
           lesson_of(game)->steps.items[game->lesson_step].check;
}

Tutor tutor_begin(const Game *game)
{
    return (Tutor){.versions = game->content->trees.count,
                   .checked_versions = game->content->trees.count};
}

/* Plays a lesson step's test on a separate timeline, so that the game in view is unchanged. */
static bool passes(Tutor *tutor, const Game *game, const MapTest *check)
{
    tutor->missed = NULL;
    for (int i = 0; i < check->seeds && !tutor->missed; i++) {
        tutor->missed_seed = first_seed_of(check) + (uint64_t)i;
        Game scene = side_game(game, game->map, content_cast(game->content), tutor->missed_seed);
        tutor->missed = play_test(&scene, check);
        timeline_destroy(scene.timeline);
    }
    return !tutor->missed;
}

/* The index of the first step, from the current one on, that tests the user's repair (has a
 * `check`). If there is none, the number of steps. */
static int next_repair(const Game *game)
{
    const Lesson *lesson = lesson_of(game);
    int step = game->lesson_step;
    while (step < lesson->steps.count && !lesson->steps.items[step].check)
        step++;
    return step;
}

/* Whether a remaining step asks the user to replay their moves with the edited tree. Showing the
 * step's test would restart the game, and lose those moves. */
static bool awaits_rerun(const Game *game)
{
    const Lesson *lesson = lesson_of(game);
    for (int step = game->lesson_step; step < lesson->steps.count; step++) {
        if (lesson->steps.items[step].until_difference)
            return true;
    }
    return false;
}

/* Tests whether the user's edit makes the lesson's next repair. If so, the steps before that repair
 * are skipped, because they may no longer be possible. Returns true if the test passed, or if it
 * failed and belongs to the current step. */
static bool check_edit(Tutor *tutor, Game *game)
{
    const Lesson *lesson = lesson_of(game);
    const int repair = next_repair(game);
    tutor->checked_versions = game->content->trees.count;
    if (repair == lesson->steps.count)
        return false;
    tutor->checked = lesson->steps.items[repair].check;
    if (!passes(tutor, game, tutor->checked))
        return repair == game->lesson_step;
    game->lesson_step = repair + 1;
    tutor->versions = tutor->checked_versions;
    return true;
}

/* Whether to skip the step, because an edit removed the node or the key that the step waits for.
 * The last step is the lesson's goal, and is never skipped. */
static bool is_skipped(Tutor *tutor, Game *game, const LessonStep *step)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    expectation_check_names(&step->claim, game->map, game->content, diagnostics);
    const bool is_lost = bt_diagnostics_errors(diagnostics) > 0;
    const bool is_goal = game->lesson_step + 1 == lesson_of(game)->steps.count;
    if (is_lost) {
        free(tutor->remark);
        tutor->remark = bt_format("Step %d %s: %s", game->lesson_step + 1,
                                  is_goal ? "cannot be done" : "is skipped",
                                  bt_diagnostics_gravest(diagnostics)->message);
    }
    bt_diagnostics_destroy(diagnostics);
    return is_lost && !is_goal;
}

static bool is_done(Tutor *tutor, Game *game, const LessonStep *step, Doings doings)
{
    return (step->until &&
            (claim_holds(game, &step->claim, NULL) || is_skipped(tutor, game, step))) ||
           (step->until_key && doings.key > 0 && doings.key <= CHAR_MAX &&
            strchr(step->until_key, doings.key)) ||
           (step->until_change && game->content->trees.count > tutor->versions) ||
           (step->until_difference && doings.has_rerun_differed);
}

bool tutor_has_edit(const Tutor *tutor, const Game *game)
{
    return game->content->trees.count > tutor->checked_versions;
}

void tutor_follow(Tutor *tutor, Game *game, Doings doings)
{
    const Lesson *lesson = lesson_of(game);
    if (lesson && tutor_has_edit(tutor, game))
        tutor->has_scene = check_edit(tutor, game) && !awaits_rerun(game);
    while (lesson && !lesson_is_complete(game) &&
           is_done(tutor, game, &lesson->steps.items[game->lesson_step], doings)) {
        game->lesson_step++;
        tutor->versions = game->content->trees.count;
        doings = (Doings){.key = PRESS_NONE};
        if (lesson_wants_repair(game) && lesson_has_copies(&game->content->mounts))
            check_edit(tutor, game); // the lesson may have been fixed on an earlier visit
    }
}

char *tutor_hint(const Tutor *tutor, const Game *game)
{
    const Lesson *lesson = lesson_of(game);
    if (!lesson)
        return NULL;
    BtText hint = {0};
    if (lesson_is_complete(game)) {
        const bool ends_in_repair =
            lesson->steps.count > 0 && lesson->steps.items[lesson->steps.count - 1].check;
        if (lesson->chapter || !lesson->break_it)
            bt_text_format(&hint, "Lesson complete! %s m%s for the next. ",
                           ends_in_repair ? "Press R to watch it again, or" : "Press",
                           lesson->chapter ? ", then n," : "");
        if (lesson->break_it)
            bt_text_format(&hint, "%s break it: %s", lesson->chapter ? "Or" : "Now",
                           lesson->break_it);
        return bt_text_take(&hint);
    }
    const LessonStep *step = &lesson->steps.items[game->lesson_step];
    bt_text_format(&hint, "%d/%d %s", game->lesson_step + 1, lesson->steps.count, step->hint);
    if (step->check && tutor->missed)
        bt_text_format(&hint, "\nNot yet: %s Stuck? Press I.",
                       tutor->missed->note ? tutor->missed->note
                                           : "the scene does not go as it should.");
    return bt_text_take(&hint);
}

bool tutor_stage_check(const Tutor *tutor, Game *game)
{
    const Lesson *lesson = lesson_of(game);
    int repair = lesson ? bt_min(next_repair(game), lesson->steps.count - 1) : -1;
    while (repair >= 0 && !lesson->steps.items[repair].check)
        repair--;
    if (repair < 0)
        return false;
    const MapTest *check = tutor->has_scene ? tutor->checked : lesson->steps.items[repair].check;
    game_restart(game, tutor->missed ? tutor->missed_seed : first_seed_of(check));
    play_test(game, check);
    return true;
}
