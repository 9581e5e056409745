/* The main loop. */
#include "game/ui/ui.h"

#include "game/content/meter.h"
#include "game/ui/layout.h"
#include "game/ui/modes/modes.h"
#include "game/ui/modes/state.h"
#include "game/ui/term/terminal.h"

enum {
    POLL_MILLISECONDS = 100,
    FRAME_MICROSECONDS = 30000,
};

static bool paint_meter(const char *line)
{
    char *status = bt_format("%s%s", line, *line ? "; Esc stops" : "");
    canvas_show_status(status);
    free(status);
    return !*line || !terminal_take_escape();
}

/* Draws the progress bar for the final save, after the game screen has closed. */
static bool paint_last_meter(const char *line)
{
    canvas_show_status(line);
    return true;
}

/* If the user interrupted a long computation and no other code has reported that, reports it and
 * closes the open page. Such a computation was answering a question, so the page has only a partial
 * answer. */
static void back_out_if_stopped(Ui *ui)
{
    if (!meter_take_stop())
        return;
    if (ui->mode || ui->screen)
        ui_press(ui, (TerminalEvent){TERMINAL_KEY, .key = PRESS_ESCAPE});
    ui_notify(ui, INK_ORANGE, "Stopped.");
}

/* A timer. It returns the microseconds until its next call. */
typedef int64_t Beat(Ui *ui);

/* The timer that is running, or NULL. */
static Beat *current_beat(const Ui *ui)
{
    if (ui->mode && ui->mode->beat)
        return ui->mode->beat;
    if (ui->screen && ui->screen->beat)
        return ui->screen->beat;
    return ui->play->guide.is_playing_scene ? guide_play_scene : NULL;
}

/* Calls the timer as many times as are due, but for no longer than one frame. Returns the
 * milliseconds to wait before the next call. */
static int keep_beat(Ui *ui, int64_t *next_beat)
{
    const int64_t start = clock_microseconds();
    if (*next_beat < start - FRAME_MICROSECONDS)
        *next_beat = start;
    for (int64_t now = start;
         current_beat(ui) && now >= *next_beat && now - start < FRAME_MICROSECONDS;
         now = clock_microseconds()) {
        *next_beat += current_beat(ui)(ui);
        guide_follow(ui, PRESS_NONE);
    }
    const int64_t left = (*next_beat - clock_microseconds()) / 1000 + 1;
    return left < 0 ? 0 : left < POLL_MILLISECONDS ? (int)left : POLL_MILLISECONDS;
}

/* Frees old versions of trees, unless an open mode or an animation might refer to them. */
static void drop_old_versions(Ui *ui)
{
    if ((!ui->mode || ui->mode->survives_reloads) &&
        (!ui->screen || ui->screen->survives_reloads) && ui->play->view.animations.list.count == 0)
        game_drop_old_versions(ui_game(ui), ui->diagram.tree);
}

/* Tells the user if the game has hit a new safety limit, such as on spawns. Returns whether it
 * did. */
static bool announce_limit(Ui *ui)
{
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        if ((ui_world(ui)->limits_reached & ~ui->play->limits) >> limit & 1) {
            ui->play->limits |= 1U << limit;
            ui_notify(ui, INK_ORANGE, "Note: %s.", limit_texts[limit]);
            return true;
        }
    }
    return false;
}

/* Tells the user, once, if some turns of a loaded game cannot be shown. Returns whether it did. */
static bool announce_gap(Ui *ui)
{
    char *gaps = ui->play->has_told_of_gap ? NULL : timeline_describe_gaps(ui_game(ui)->timeline);
    if (!gaps)
        return false;
    ui->play->has_told_of_gap = true;
    ui_notify(ui, INK_ORANGE, "Note: %s.", gaps);
    free(gaps);
    return true;
}

static void run_loop(Ui *ui)
{
    int64_t last_poll = 0;
    int64_t next_beat = 0;
    for (bool is_stale = true; !ui->play->leaving.has_quit;) {
        // Handle waiting keys before drawing, so that input does not lag while a key is held.
        TerminalEvent event = terminal_wait(0);
        if (event.kind == TERMINAL_IDLE) {
            const bool is_beating = current_beat(ui) != NULL;
            int patience = is_beating ? keep_beat(ui, &next_beat) : POLL_MILLISECONDS;
            ui_keep_choice(ui);
            if (is_stale || is_beating)
                ui_draw(ui);
            is_stale = ui->play->view.animations.list.count > 0 || meter_is_stopped();
            patience = is_stale ? bt_min(patience, FRAME_MICROSECONDS / 1000) : patience;
            event = terminal_wait(patience);
        }
        back_out_if_stopped(ui);
        meter_start(paint_meter);
        if (event.kind == TERMINAL_GONE)
            return;
        if (event.kind == TERMINAL_KEY && event.key != PRESS_RELEASE && event.key != PRESS_DRAG) {
            view_watch_game(&ui->play->view);
        }
        if (event.kind == TERMINAL_KEY)
            ui_press(ui, event);
        free(event.pasted);
        is_stale = is_stale || event.kind != TERMINAL_IDLE;
        if (clock_microseconds() - last_poll >= POLL_MILLISECONDS * 900LL) {
            last_poll = clock_microseconds();
            if (take_in_edits(ui)) {
                guide_follow(ui, PRESS_NONE);
                is_stale = true;
            }
            is_stale |= notice_outdated_copy(ui);
            is_stale |= ui_autosave(ui);
        }
        back_out_if_stopped(ui);
        is_stale |= announce_limit(ui) || announce_gap(ui);
        drop_old_versions(ui);
        ui_keep_choice(ui);
    }
}

static void release(Ui *ui)
{
    ui_release(ui);
    editing_release(&ui->play->editing);

    bt_text_release(&ui->play->leaving.farewell);
    free(ui->play->leaving.autosave_problem);
    paths_release(&ui->play->menu.files);
    bt_text_release(&ui->play->page.text);
    bt_text_release(&ui->play->sandbox.new_name);
    free(ui->play->title.last_game);
    animations_clear(&ui->play->view.animations);
    rerun_release(&ui->play->view.rerun);

    game_close(ui_game(ui));
}

UiResult ui_play(Game *game, const GameOptions *options, UiLook look)
{
    UiResult result = {0};
    Ui ui = {.host = &game_host, .asked_node = BT_NO_NODE};
    struct Play play = {
        .view = {&ui, game, .animations = {.is_off = !look.animates}},
        .source = game_source(game),
        .menu = {.options = *options},
        .running = {.speed = FIRST_RUNNING_SPEED},
    };
    ui.play = &play;
    ui.source = &play.source.source;
    Terminal *terminal = terminal_open(&result.farewell);
    result.has_failed = !terminal;
    if (terminal) {
        canvas_start(look.wants_ascii);
        meter_start(paint_meter);
        guide_begin(&ui);
        if (options->has_autopilot && !ui.screen)
            running_on_autopilot(&ui);
        run_loop(&ui);
        result.limits = play.limits;
        meter_start(paint_last_meter);
        result.has_failed = !play.leaving.has_quit && !ui_keep_game(&ui);
        result.farewell =
            play.leaving.farewell.length > 0 ? bt_text_take(&play.leaving.farewell) : NULL;
        meter_start(meter_paint_on_terminal);
        terminal_close(terminal);
    }
    release(&ui);
    return result;
}
