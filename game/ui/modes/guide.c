#include "game/ui/modes/guide.h"

#include "game/content/lesson.h"
#include "game/testing/census.h"
#include "game/testing/judge.h"
#include "game/ui/modes/ending.h"
#include "game/ui/modes/state.h"
#include "game/ui/term/pen.h"

#include <limits.h>
#include <string.h>

static const Lesson *lesson_of(const Ui *ui)
{
    return ui->view.game->map ? ui->view.game->map->lesson : NULL;
}

static void warn_of_glyphs(Ui *ui)
{
    const Cast *cast = ui_world(ui)->cast;
    for (int i = 0; i < cast->count; i++) {
        if (text_width(cast->species[i]->glyph) != 1)
            view_notify(&ui->view, INK_YELLOW,
                        "The %s is drawn as ? wherever its glyph does not fit a cell.",
                        cast->species[i]->name);
    }
}

/* Announces the result of a fight that is only watched, as it ends. */
static void referee(Ui *ui)
{
    const World *world = ui_world(ui);
    if (world->player)
        return;
    Census census = {0};
    census_take(&census, world);
    const bool has_conflict = census_has_conflict(&census, world->cast);
    if (ui->guide.has_conflict && !has_conflict) {
        char *verdict = census_verdict(&census, world->cast);
        running_stop(ui);
        view_notify(&ui->view, INK_YELLOW, "%s", verdict);
        free(verdict);
    }
    ui->guide.has_conflict = has_conflict;
    census_release(&census);
}

void guide_begin(Ui *ui)
{
    const Game *game = ui->view.game;
    const Lesson *lesson = lesson_of(ui);
    view_watch_game(&ui->view);
    ui->view.shows_overlay = lesson || !ui_world(ui)->player;
    ui->guide = (Guide){.versions = game->content->trees.count};
    if (lesson && lesson->study)
        view_choose(&ui->view, game_find_actor(game, lesson->study));
    if (game->map && game->map->intro)
        view_notify(&ui->view, INK_CYAN, "%s", game->map->intro);
    if (game->dungeon && game->dungeon->intro)
        view_notify(&ui->view, INK_CYAN, "%s", game->dungeon->intro);
    warn_of_glyphs(ui);
    if (lesson_has_copies(&game->content->copies))
        view_notify(&ui->view, INK_GREEN,
                    "This lesson has your earlier edits. To start afresh, press m and reset it.");
    if (game->lost_files)
        view_notify(&ui->view, INK_ORANGE, "%s", game->lost_files);
    else if (game->reloaded)
        view_notify(&ui->view, INK_GREEN, "%s reloaded: edited since the save.", game->reloaded);
    referee(ui);
    view_keep_choice(&ui->view);
}

/* An edit may take away the node or the key that a step waits for. Says so if it has. */
static bool is_lost(Ui *ui, const LessonStep *step)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    expectation_check_names(&step->claim, ui->view.game->map, ui->view.game->content, diagnostics);
    const bool has_lost_name = bt_diagnostics_errors(diagnostics) > 0;
    if (has_lost_name)
        view_notify(&ui->view, INK_ORANGE, "Step %d is skipped: %s", ui->view.game->lesson_step + 1,
                    first_problem(diagnostics)->message);
    bt_diagnostics_destroy(diagnostics);
    return has_lost_name;
}

static bool is_done(Ui *ui, const LessonStep *step, int key)
{
    return (step->until && (claim_holds(ui->view.game, &step->claim, NULL) || is_lost(ui, step))) ||
           (step->until_key && key > 0 && key <= CHAR_MAX && strchr(step->until_key, key)) ||
           (step->until_change && ui->view.game->content->trees.count > ui->guide.versions);
}

char *guide_hint(const Ui *ui)
{
    const Lesson *lesson = lesson_of(ui);
    if (!lesson)
        return NULL;
    if (ui->view.game->lesson_step < lesson->steps.count)
        return bt_format("%d/%d %s", ui->view.game->lesson_step + 1, lesson->steps.count,
                         lesson->steps.items[ui->view.game->lesson_step].hint);
    return bt_format("Lesson complete!%s%s Press m for the next.",
                     lesson->break_it ? " Now break it: " : "",
                     lesson->break_it ? lesson->break_it : "");
}

void guide_follow(Ui *ui, int key)
{
    const Lesson *lesson = lesson_of(ui);
    Guide *guide = &ui->guide;
    for (; lesson && ui->view.game->lesson_step < lesson->steps.count &&
           is_done(ui, &lesson->steps.items[ui->view.game->lesson_step], key);
         key = PRESS_NONE) {
        ui->view.game->lesson_step++;
        guide->versions = ui->view.game->content->trees.count;
    }
    referee(ui);
    const bool is_over = ui_world(ui)->outcome != OUTCOME_PLAYING;
    if (timeline_is_cut_short(ui->view.game->timeline))
        return; // the footer tells of that
    if (is_over && !guide->has_shown_ending)
        ending_show(ui);
    if (is_over || !timeline_is_in_past(ui->view.game->timeline))
        guide->has_shown_ending = is_over;
}
