/* The main loop. */
#include "game/ui/ui.h"

#include "ai/base/file.h"
#include "game/session/save_slots.h"
#include "game/ui/screen.h"

enum {
    POLL_MILLISECONDS = 100,
    FRAME_MICROSECONDS = 30000,
};

void ui_notify(Ui *ui, Ink ink, const char *format, ...)
{
    bt_text_clear(&ui->notice);
    va_list arguments;
    va_start(arguments, format);
    bt_text_format_list(&ui->notice, format, arguments);
    va_end(arguments);
    ui->notice_ink = ink;
}

void ui_switch_game(Ui *ui, Game *game)
{
    game_close(ui->game);
    rerun_release(&ui->rerun);
    ui->game = game;
    ui->controls = (Controls){0};
    ui->tuning = (Tuning){0};
    ui->layer = LAYER_SIGHT;
    ui->shows_its_view = false;
    ui->unsaveable_revision = 0;
    bt_text_clear(&ui->notice);
    guide_begin(ui);
}

static void tell_where_saved(BtText *out, const Game *game)
{
    bt_text_clear(out);
    bt_text_add(out, "Saved. To go on: bestiary play --load");
    add_shell_word(out, game->slot.path);
}

void ui_save(Ui *ui)
{
    char *problem = save_by_hand(ui->game);
    if (problem) {
        ui_notify(ui, INK_RED, "Not saved: %s.", problem);
    } else {
        ui->notice_ink = INK_GREEN;
        tell_where_saved(&ui->notice, ui->game);
    }
    free(problem);
}

/* Gives whether the game is safe, and leaves the farewell saying where, or why not. */
static bool keep_game(Ui *ui)
{
    char *problem = save_on_leaving(ui->game);
    const bool is_safe = !problem;
    bt_text_clear(&ui->farewell);
    if (problem)
        bt_text_format(&ui->farewell, "Not saved: %s.", problem);
    else if (ui->game->slot.path)
        tell_where_saved(&ui->farewell, ui->game);
    free(problem);
    return is_safe;
}

bool ui_may_leave_game(Ui *ui)
{
    if (keep_game(ui) || ui->unsaveable_revision == ui->game->timeline->revision)
        return true;
    ui->unsaveable_revision = ui->game->timeline->revision;
    ui_notify(ui, INK_RED, "%s Do it again to leave this game all the same.", ui->farewell.chars);
    return false;
}

static void announce_reload(Ui *ui, const char *names)
{
    const BtDiagnostics *problems = ui->game->reloader.problems;
    const int count = bt_diagnostics_count(problems);
    const BtDiagnostic *first = count > 0 ? first_problem(problems) : NULL;
    if (!first)
        ui_notify(ui, INK_GREEN, "%s reloaded.%s", names,
                  ui->game->timeline->position > 1 ? " Press r to replay the last turns with it."
                                                   : "");
    else if (first->severity == BT_WARNING)
        ui_notify(ui, INK_YELLOW, "%s reloaded, with %d warning%s. %s:%d: %s", names, count,
                  count == 1 ? "" : "s", bt_path_name(first->where.path), first->where.line,
                  first->message);
    else
        bt_text_clear(&ui->notice); // the footer shows an error for as long as it stands
    if (ui->whereabouts.length > 0)
        bt_text_format(&ui->notice, " %s", ui->whereabouts.chars);
    bt_text_clear(&ui->whereabouts);
}

/* Gives whether there was anything new. */
static bool take_in_edits(Ui *ui)
{
    char *names = reloader_poll(&ui->game->reloader, ui->game->content);
    if (!names)
        return false;
    game_adopt_trees(ui->game);
    announce_reload(ui, names);
    guide_follow(ui, PRESS_NONE);
    free(names);
    return true;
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
        *next_beat += ui->pace;
        ui->mode->beat(ui);
        guide_follow(ui, PRESS_NONE);
    }
    const int64_t left = (*next_beat - clock_microseconds()) / 1000 + 1;
    return left < 0 ? 0 : left < POLL_MILLISECONDS ? (int)left : POLL_MILLISECONDS;
}

static void run_loop(Ui *ui)
{
    int64_t last_poll = 0;
    int64_t next_beat = 0;
    for (bool is_stale = true; !ui->has_quit;) {
        // Keys that are already waiting come before drawing, so that a held key never lags.
        TerminalEvent event = terminal_wait(0);
        if (event.kind == TERMINAL_IDLE) {
            const bool is_beating = ui->mode && ui->mode->beat;
            const int patience = is_beating ? keep_beat(ui, &next_beat) : POLL_MILLISECONDS;
            ui_keep_choice(ui);
            if (is_stale || is_beating)
                ui_draw(ui);
            is_stale = false;
            event = terminal_wait(patience);
        }
        if (event.kind == TERMINAL_GONE)
            return;
        if (event.kind == TERMINAL_KEY)
            ui_press(ui, event);
        free(event.pasted);
        is_stale = is_stale || event.kind != TERMINAL_IDLE;
        if (clock_microseconds() - last_poll >= POLL_MILLISECONDS * 900LL) {
            last_poll = clock_microseconds();
            is_stale = take_in_edits(ui) || is_stale;
        }
        ui_keep_choice(ui);
    }
}

UiResult ui_play(Game *game, const GameOptions *options)
{
    UiResult result = {0};
    Ui ui = {.game = game, .options = *options, .asked_node = BT_NO_NODE, .running = {.speed = 2}};
    Terminal *terminal = terminal_open(&result.farewell);
    result.has_failed = !terminal;
    if (terminal) {
        canvas_start();
        guide_begin(&ui);
        if (options->has_autopilot)
            running_on_autopilot(&ui);
        run_loop(&ui);
        result.has_failed = !ui.has_quit && !keep_game(&ui);
        result.farewell = ui.farewell.length > 0 ? bt_text_take(&ui.farewell) : NULL;
        terminal_close(terminal);
    }
    dialog_release(&ui.dialog);
    rerun_release(&ui.rerun);
    paths_release(&ui.listed);
    bt_text_release(&ui.farewell);
    bt_text_release(&ui.page);
    bt_text_release(&ui.whereabouts);
    bt_text_release(&ui.notice);
    game_close(ui.game);
    return result;
}
