#include "game/ui/modes/modes.h"

#include "game/content/meter.h"
#include "game/session/game.h"
#include "game/ui/modes/state.h"
#include "game/ui/term/terminal.h"

void ui_switch_game(Ui *ui, Game *game)
{
    game_close(ui_game(ui));
    rerun_release(&ui->play->view.rerun);
    ui->play->view.game = game;
    ui->play->source = game_source(game);
    ui->play->view.controls = (Controls){0};
    ui->screen = NULL;
    diagram_release(&ui->diagram);
    editing_release(&ui->play->editing);
    ui->mode = NULL;
    ui->play->sandbox.is_building = false;
    ui->play->view.shows_its_view = false;
    ui->play->leaving.unsaveable_revision = 0;
    ui->play->has_told_of_gap = false;
    bt_text_clear(&ui->notice);
    guide_begin(ui);
}

static void tell_where_saved(BtText *out, const Game *game)
{
    bt_text_clear(out);
    bt_text_add(out, terminal_has_shell ? "Saved. To go on: bestiary play --load"
                                        : "Saved. The Files button has it as");
    add_shell_path(out, game_save_path(game));
}

void ui_save(Ui *ui)
{
    ui_game(ui)->shows_overlay = ui->shows_overlay;
    char *problem = save_by_hand(ui_game(ui));
    if (problem) {
        ui_notify(ui, meter_take_stop() ? INK_ORANGE : INK_RED, "Not saved: %s.", problem);
    } else {
        ui->notice_ink = INK_GREEN;
        tell_where_saved(&ui->notice, ui_game(ui));
    }
    free(problem);
}

bool ui_autosave(Ui *ui)
{
    if (ui->screen == &title_screen)
        return false;
    ui_game(ui)->shows_overlay = ui->shows_overlay;
    char *problem = autosave_poll(ui_game(ui), clock_microseconds() / 1000);
    Leaving *leaving = &ui->play->leaving;
    if (problem) {
        free(leaving->autosave_problem);
        leaving->autosave_problem = problem;
    }
    // The warning comes back after each key, for as long as the autosave fails.
    const bool warns = ui_game(ui)->saves.is_failing && (problem || ui->notice.length == 0);
    if (warns)
        ui_notify(ui, INK_RED, "The autosave is failing: %s.", leaving->autosave_problem);
    return warns;
}

bool ui_keep_game(Ui *ui)
{
    if (ui->screen == &title_screen)
        return true;
    ui_game(ui)->shows_overlay = ui->shows_overlay;
    char *problem = save_on_leaving(ui_game(ui));
    const bool is_safe = !problem;
    bt_text_clear(&ui->play->leaving.farewell);
    if (problem)
        bt_text_format(&ui->play->leaving.farewell, "Not saved: %s.", problem);
    else if (game_save_path(ui_game(ui)))
        tell_where_saved(&ui->play->leaving.farewell, ui_game(ui));
    free(problem);
    return is_safe;
}

bool ui_may_leave_game(Ui *ui)
{
    const bool is_kept = ui_keep_game(ui);
    if (meter_take_stop()) {
        ui_notify(ui, INK_ORANGE, "The saving was stopped, so this game stays open.");
        return false;
    }
    if (is_kept || ui->play->leaving.unsaveable_revision == ui_game(ui)->timeline->revision)
        return true;
    ui->play->leaving.unsaveable_revision = ui_game(ui)->timeline->revision;
    ui_notify(ui, INK_RED, "%s Do it again to leave this game anyway.",
              ui->play->leaving.farewell.chars);
    return false;
}

static void quit(Ui *ui, BT_UNUSED int key)
{
    ui->play->leaving.has_quit = ui_may_leave_game(ui);
}

void ui_ask_to_quit(Ui *ui)
{
    ask_yes_or_no(ui, "Quit?", quit, PRESS_NONE);
}
