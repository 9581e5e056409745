/* The main loop. */
#include "game/ui/ui.h"

#include "ai/base/file.h"
#include "game/content/meter.h"
#include "game/session/old_versions.h"
#include "game/session/save_slots.h"
#include "game/ui/layout.h"
#include "game/ui/modes/playing.h"
#include "game/ui/modes/state.h"
#include "game/ui/modes/why.h"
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

/* The last save has no game to go back to. */
static bool paint_last_meter(const char *line)
{
    canvas_show_status(line);
    return true;
}

/* If nobody has answered for a stop, it cut short an inquiry, and what is open shows only half of
 * that. */
static void back_out_if_stopped(Ui *ui)
{
    if (!meter_take_stop())
        return;
    if (ui->mode || ui->screen)
        ui_press(ui, (TerminalEvent){TERMINAL_KEY, .key = PRESS_ESCAPE});
    view_notify(&ui->view, INK_ORANGE, "Stopped.");
}

/* Gives the mode the beats that are due, for a frame at most. Gives how many milliseconds there are
 * until the next. */
static int keep_beat(Ui *ui, int64_t *next_beat)
{
    const int64_t start = clock_microseconds();
    if (*next_beat < start - FRAME_MICROSECONDS)
        *next_beat = start;
    for (int64_t now = start;
         ui->mode && ui->mode->beat && now >= *next_beat && now - start < FRAME_MICROSECONDS;
         now = clock_microseconds()) {
        *next_beat += ui->mode->beat(ui);
        guide_follow(ui, PRESS_NONE);
    }
    const int64_t left = (*next_beat - clock_microseconds()) / 1000 + 1;
    return left < 0 ? 0 : left < POLL_MILLISECONDS ? (int)left : POLL_MILLISECONDS;
}

/* Only where nothing that is open, or on its way across the screen, may be about an old tree. */
static void drop_old_versions(Ui *ui)
{
    const BtTree *const held[] = {ui->diagram.tree, ui->timeline_view.tree, ui->tree_editing.tree,
                                  ui->running.tree};
    if ((!ui->mode || ui->mode == &why_mode) && (!ui->screen || ui->screen == &diagram_screen) &&
        ui->view.animations.list.count == 0)
        game_drop_old_versions(ui->view.game, held, BT_COUNT(held));
}

/* Gives whether there was a limit to tell of. */
static bool announce_limit(Ui *ui)
{
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        if ((ui_world(ui)->limits_reached & ~ui->limits) >> limit & 1) {
            ui->limits |= 1U << limit;
            view_notify(&ui->view, INK_ORANGE, "Note: %s.", limit_texts[limit]);
            return true;
        }
    }
    return false;
}

static void run_loop(Ui *ui)
{
    int64_t last_poll = 0;
    int64_t next_beat = 0;
    for (bool is_stale = true; !ui->leaving.has_quit;) {
        // Keys that are already waiting come before drawing, so that a held key never lags.
        TerminalEvent event = terminal_wait(0);
        if (event.kind == TERMINAL_IDLE) {
            const bool is_beating = ui->mode && ui->mode->beat;
            int patience = is_beating ? keep_beat(ui, &next_beat) : POLL_MILLISECONDS;
            view_keep_choice(&ui->view);
            if (is_stale || is_beating)
                ui_draw(ui);
            is_stale = ui->view.animations.list.count > 0 || meter_is_stopped();
            patience = is_stale ? bt_min(patience, FRAME_MICROSECONDS / 1000) : patience;
            event = terminal_wait(patience);
        }
        back_out_if_stopped(ui);
        meter_start(paint_meter);
        if (event.kind == TERMINAL_GONE)
            return;
        if (event.kind == TERMINAL_KEY && event.key != PRESS_RELEASE)
            view_watch_game(&ui->view);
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
        }
        back_out_if_stopped(ui);
        is_stale |= announce_limit(ui);
        drop_old_versions(ui);
        view_keep_choice(&ui->view);
    }
}

static void release(Ui *ui)
{
    tracks_release(&ui->timeline_view.tracks);
    diagram_release(&ui->diagram);
    dialog_release(&ui->dialog);
    form_release(&ui->form);
    free(ui->node_form.rows.items);
    tree_editing_release(&ui->tree_editing);
    editing_release(&ui->editing);
    facts_release(&ui->facts);
    bt_text_release(&ui->leaving.farewell);
    paths_release(&ui->menu.files);
    bt_text_release(&ui->page.text);
    bt_text_release(&ui->sandbox.new_name);
    animations_clear(&ui->view.animations);
    rerun_release(&ui->view.rerun);
    bt_text_release(&ui->view.notice);
    game_close(ui->view.game);
}

UiResult ui_play(Game *game, const GameOptions *options, bool animates)
{
    UiResult result = {0};
    Ui ui = {
        .view = {.game = game, .asked_node = BT_NO_NODE, .animations = {.is_off = !animates}},
        .menu = {.options = *options},
        .running = {.speed = FIRST_RUNNING_SPEED},
    };
    Terminal *terminal = terminal_open(&result.farewell);
    result.has_failed = !terminal;
    if (terminal) {
        canvas_start();
        meter_start(paint_meter);
        guide_begin(&ui);
        if (options->has_autopilot)
            running_on_autopilot(&ui);
        run_loop(&ui);
        result.limits = ui.limits;
        meter_start(paint_last_meter);
        result.has_failed = !ui.leaving.has_quit && !ui_keep_game(&ui);
        result.farewell =
            ui.leaving.farewell.length > 0 ? bt_text_take(&ui.leaving.farewell) : NULL;
        meter_start(meter_paint_on_terminal);
        terminal_close(terminal);
    }
    release(&ui);
    return result;
}
