#include "game/ui/modes/modes.h"

#include "ai/base/numbers.h"
#include "game/content/meter.h"
#include "game/session/editor.h"
#include "game/session/progress.h"
#include "game/timeline/timeline.h"
#include "game/tools/census.h"
#include "game/tools/repair.h"
#include "game/ui/modes/state.h"
#include "game/ui/term/pen.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

enum {
    CROWD = 20, // with more creatures than this, the map starts with no layer drawn over it
    // The pace of a lesson's scene, in microseconds.
    SCENE_TIME = 5000000,
    SLOWEST_TURN = 300000,
    PAUSE_ROUND_SCENE = 600000,
};

static void choose_studied(Ui *ui)
{
    const Lesson *lesson = lesson_of(ui_game(ui));
    if (lesson && lesson->study)
        ui_choose_actor(ui, game_find_actor(ui_game(ui), lesson->study));
}

static void warn_of_glyphs(Ui *ui)
{
    const Cast *cast = ui_world(ui)->cast;
    for (int i = 0; i < cast->count; i++) {
        if (text_width(cast->species[i]->glyph) != 1)
            ui_notify(ui, INK_YELLOW,
                      "The %s is drawn as ? wherever its glyph does not fit a cell.",
                      cast->species[i]->name);
    }
}

/* On a map with no player, announces the result when the fight ends. */
static void referee(Ui *ui)
{
    const World *world = ui_world(ui);
    if (world->player)
        return;
    Census census = {0};
    census_take(&census, world);
    const bool has_conflict = census_has_conflict(&census, world->cast);
    if (ui->play->guide.has_conflict && !has_conflict) {
        char *verdict = census_verdict(&census, world->cast);
        running_stop(ui);
        ui_notify(ui, INK_YELLOW, "%s", verdict);
        free(verdict);
    }
    ui->play->guide.has_conflict = has_conflict;
    census_release(&census);
}

static void announce_copies(Ui *ui)
{
    const ContentStore *content = ui_game(ui)->content;
    Paths copies = copies_in_use(&content->mounts, &content->opened);
    char *aside =
        game_save_path(ui_game(ui)) ? NULL : set_aside_unfit_copies(&content->mounts, &copies);
    if (aside)
        ui_notify(
            ui, INK_YELLOW,
            "This lesson has changed, and your earlier edits no longer fit it. They are kept in %s",
            aside);
    else if (lesson_copies(&content->mounts) && copies.count > 0)
        ui_notify(ui, INK_GREEN,
                  "This lesson has your earlier edits. To start afresh, press m, then a.");
    else if (copies.count > 0)
        ui_notify(ui, INK_GREEN, "This game uses your edited copy of %s%s.",
                  bt_path_name(copies.items[0]), copies.count > 1 ? ", and of other files" : "");
    paths_release(&copies);
    free(aside);
}

/* Applies the map's "opening" settings: which layer is drawn, whether the overlay is hidden, and
 * whether the title scene plays or time runs by itself. */
static void follow_opening(Ui *ui)
{
    const Game *game = ui_game(ui);
    const Opening *opening = game->map ? &game->map->opening : &(Opening){.layer = -1};
    const bool is_crowd =
        ui_world(ui)->levels.count == 1 && ui_world(ui)->cache->bodies.count > CROWD;
    ui->play->view.layer = opening->layer >= 0 ? (Layer)opening->layer
                           : is_crowd          ? LAYER_NONE
                                               : LAYER_SIGHT;
    ui->shows_overlay &= !opening->hide_overlay || game->shows_overlay;
    if (opening->shots.count > 0 && game->timeline->inputs.count == 0)
        title_begin(ui);
    else if (opening->speed > 0 && game->timeline->inputs.count == 0)
        running_as_map_says(ui, opening);
}

void guide_begin(Ui *ui)
{
    const Game *game = ui_game(ui);
    const Lesson *lesson = lesson_of(game);
    view_watch_game(&ui->play->view);
    const bool has_saved_choice = game_save_path(game) && game->timeline->focus;
    ui->shows_overlay =
        game->shows_overlay || (!has_saved_choice && (lesson || !ui_world(ui)->player));
    ui->play->guide = (Guide){.tutor = tutor_begin(game)};
    if (!has_saved_choice)
        choose_studied(ui);
    if (lesson && lesson->chapter)
        progress_note(game->map->file->path, false);
    follow_opening(ui);
    if (game->map && game->map->intro)
        ui_notify(ui, INK_CYAN, "%s", game->map->intro);
    if (game->dungeon && game->dungeon->intro)
        ui_notify(ui, INK_CYAN, "%s", game->dungeon->intro);
    warn_of_glyphs(ui);
    announce_copies(ui);
    if (game->load_caveat.length > 0)
        ui_notify(ui, INK_ORANGE, "Note: %s.", game->load_caveat.chars);
    else if (game->lost_files)
        ui_notify(ui, INK_ORANGE, "%s", game->lost_files);
    else if (editor_on_trial(game))
        ui_notify(ui, INK_YELLOW, "%s still has a tuned value that is not in its file. ! keeps it.",
                  bt_path_name(editor_on_trial(game)->path));
    else if (game->reloaded)
        ui_notify(ui, INK_GREEN, "%s reloaded: edited since the save.", game->reloaded);
    referee(ui);
    ui_keep_choice(ui);
}

char *guide_hint(const Ui *ui)
{
    if (running_shows_intro(ui))
        return NULL;
    if (ui->play->guide.is_playing_scene)
        return bt_duplicate_text(
            "Watch the scene, with the tree as it is now. Any key skips to the end.");
    return tutor_hint(&ui->play->guide.tutor, ui_game(ui));
}

Spotlight guide_spotlight(const Ui *ui)
{
    const Game *game = ui_game(ui);
    if (!lesson_of(game) || lesson_is_complete(game))
        return (Spotlight){0};
    const LessonStep *step = &lesson_of(game)->steps.items[game->lesson_step];
    return (Spotlight){step->node, step->field};
}

void guide_show_check(Ui *ui)
{
    Game *game = ui_game(ui);
    Guide *guide = &ui->play->guide;
    const AgentId chosen = ui_chosen_id(ui);
    if (!tutor_stage_check(&guide->tutor, game)) {
        ui_notify(ui, INK_GRAY, "Only a lesson with a repair has a scene to show.");
        return;
    }
    rerun_release(&ui->play->view.rerun);
    timeline_seek(game->timeline, 0);
    view_watch_game(&ui->play->view);
    ui->source->choose(ui->source, chosen);
    if (!ui_chosen(ui))
        choose_studied(ui);
    running_stop(ui);
    if (!guide->tutor.missed)
        ui->screen = NULL; // the user's edit passed the check, so return to the map to show it
    guide->is_playing_scene = true;
    guide->has_scene_begun = false;
}

int64_t guide_play_scene(Ui *ui)
{
    Guide *guide = &ui->play->guide;
    const Timeline *timeline = ui_game(ui)->timeline;
    const bool has_begun = guide->has_scene_begun;
    guide->has_scene_begun = true;
    guide->is_playing_scene = timeline_is_in_past(timeline);
    if (!has_begun || !guide->is_playing_scene)
        return has_begun ? 0 : PAUSE_ROUND_SCENE;
    travel_by(ui, 1);
    const int pace = bt_min(SCENE_TIME / bt_max(timeline_last_turn(timeline), 1), SLOWEST_TURN);
    return timeline_is_in_past(timeline) ? pace : PAUSE_ROUND_SCENE;
}

void guide_finish_scene(Ui *ui)
{
    if (ui->play->guide.is_playing_scene)
        timeline_seek(ui_game(ui)->timeline, timeline_last_turn(ui_game(ui)->timeline));
    ui->play->guide.is_playing_scene = false;
}

static void follow_lesson(Ui *ui, int key)
{
    Tutor *tutor = &ui->play->guide.tutor;
    const bool was_complete = lesson_is_complete(ui_game(ui));
    const int step_before = ui_game(ui)->lesson_step;
    const int letter = key_command(key) == COMMAND_MOVE && key > CHAR_MAX
                           ? direction_key(key_direction(key))
                           : key;
    tutor_follow(tutor, ui_game(ui), (Doings){letter, ui->play->view.rerun.has_differed});
    if (ui_game(ui)->lesson_step != step_before && lesson_wants_repair(ui_game(ui)))
        running_stop(ui);
    if (tutor->has_scene && !(ui->mode && ui->mode->draw))
        guide_show_check(ui);
    tutor->has_scene = false;
    if (tutor->remark)
        ui_notify(ui, INK_ORANGE, "%s", tutor->remark);
    free(tutor->remark);
    tutor->remark = NULL;
    if (!was_complete && lesson_is_complete(ui_game(ui)) &&
        !progress_note(ui_game(ui)->map->file->path, true))
        ui_notify(ui, INK_ORANGE, "Your progress cannot be kept: %s.", strerror(errno));
}

void guide_follow(Ui *ui, int key)
{
    Guide *guide = &ui->play->guide;
    if (ui->screen == &title_screen ||
        (guide->is_playing_scene && !tutor_has_edit(&guide->tutor, ui_game(ui))))
        return;
    follow_lesson(ui, key);
    referee(ui);
    const bool is_over = ui_world(ui)->outcome != OUTCOME_PLAYING;
    if (timeline_is_cut_short(ui_game(ui)->timeline))
        return; // an edit ended the replay early, and the footer already says so
    if (is_over && !guide->has_shown_ending)
        ending_show(ui);
    if (is_over || !timeline_is_in_past(ui_game(ui)->timeline))
        guide->has_shown_ending = is_over;
}

void guide_suggest(Ui *ui)
{
    const Tutor *tutor = &ui->play->guide.tutor;
    if (!lesson_wants_repair(ui_game(ui)) || !tutor->missed) {
        ui_notify(
            ui, INK_GRAY,
            lesson_wants_repair(ui_game(ui))
                ? "Try an edit first. If that fails the check, this suggests a repair."
                : "This suggests a repair, but only at a step of a lesson that asks for one.");
        return;
    }
    Suggestions suggestions = suggest_repairs(
        ui_game(ui), (Failure){tutor->checked, tutor->missed, tutor->missed_seed}, 1);
    if (meter_take_stop())
        ui_notify(ui, INK_ORANGE, "Stopped.");
    else if (suggestions.count > 0)
        ui_notify(ui, INK_YELLOW, "One edit that passes the check: %s. There may be a better one.",
                  suggestions.items[0].description);
    else
        ui_notify(ui, INK_YELLOW,
                  "No single small edit passes the check. It may need a new node; or undo your "
                  "edits with u.");
    suggestions_release(&suggestions);
}
