/* The main loop. */
#include "game/ui/ui.h"

#include "game/ui/screen.h"

enum {
    POLL_MILLISECONDS = 100,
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

/* Gives whether there was anything new. */
static bool take_in_edits(Ui *ui)
{
    Game *game = ui->game;
    char *names = reloader_poll(&game->reloader, game->library);
    if (!names)
        return false;
    game_adopt_trees(game);
    if (bt_diagnostics_errors(game->reloader.problems) == 0)
        ui_notify(ui, INK_GREEN, "%s reloaded.", names);
    else
        bt_text_clear(&ui->notice);
    free(names);
    return true;
}

static void run_loop(Ui *ui)
{
    int64_t last_poll = 0;
    for (bool is_stale = true; !ui->has_quit;) {
        // Keys that are already waiting come before drawing, so that a held key never lags.
        TerminalEvent event = terminal_wait(0);
        if (event.kind == TERMINAL_IDLE) {
            if (is_stale)
                ui_draw(ui);
            is_stale = false;
            event = terminal_wait(POLL_MILLISECONDS);
        }
        if (event.kind == TERMINAL_GONE)
            return;
        if (event.kind == TERMINAL_KEY)
            ui_press(ui, event);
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
    Ui ui = {.game = game, .options = *options, .asked_node = BT_NO_NODE};
    Terminal *terminal = terminal_open(&result.farewell);
    result.has_failed = !terminal;
    if (terminal) {
        canvas_start();
        ui.shows_overlay = !game_world(game)->player;
        if (game->map && game->map->intro)
            ui_notify(&ui, INK_CYAN, "%s", game->map->intro);
        ui_keep_choice(&ui);
        run_loop(&ui);
        terminal_close(terminal);
    }
    dialog_release(&ui.dialog);
    bt_text_release(&ui.notice);
    game_close(ui.game);
    return result;
}
