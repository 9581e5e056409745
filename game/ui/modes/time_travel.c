#include "game/ui/modes/time_travel.h"

#include "game/content/meter.h"
#include "game/timeline/keyframes.h"
#include "game/ui/modes/state.h"

static void go_to_turn(Ui *ui, int32_t turn)
{
    Timeline *timeline = ui->view.game->timeline;
    const int position = timeline->position;
    timeline_seek(timeline, turn < timeline->first_turn ? timeline->first_turn : turn);
    if (meter_take_stop())
        view_notify(&ui->view, INK_ORANGE, "Stopped at turn %d.", timeline->world->turn);
    else if (timeline->position == position && turn != timeline->world->turn &&
             !timeline_is_cut_short(timeline))
        view_notify(&ui->view, INK_GRAY,
                    turn < timeline->world->turn ? "This is as far back as it goes."
                                                 : "This is the present.");
    game_adopt_trees(ui->view.game);
}

void travel_by(Ui *ui, int turns)
{
    go_to_turn(ui, ui_world(ui)->turn + turns);
}

static void jump_to_typed(Ui *ui, const char *typed)
{
    char *end = NULL;
    const long turn = strtol(typed, &end, 10);
    if (end == typed || *end || turn < 0 || turn > BT_LARGEST)
        view_notify(&ui->view, INK_ORANGE, "\"%s\" is not a turn's number.", typed);
    else
        go_to_turn(ui, (int32_t)turn);
}

void travel_ask_turn(Ui *ui)
{
    char *title = bt_format("Go to which turn, from %d to %d?", ui->view.game->timeline->first_turn,
                            timeline_last_turn(ui->view.game->timeline));
    ask_text(ui, title, jump_to_typed);
    free(title);
}

void travel_rerun(Ui *ui)
{
    const Timeline *timeline = ui->view.game->timeline;
    game_rerun(ui->view.game, rerun_first_turn(ui->view.game->timeline, &ui->view.rerun),
               &ui->view.rerun);
    meter_take_stop(); // of which the verdict tells
    const Actor *actor = world_actor(ui_world(ui), ui->view.rerun.who);
    if (actor && species_of(ui_world(ui), actor)->tree) {
        view_choose(&ui->view, actor);
        ui->view.shows_overlay = true;
    }
    view_notify(&ui->view, INK_YELLOW, "%s%s", ui->view.rerun.verdict,
                timeline_is_in_past(timeline) && !timeline_is_cut_short(timeline)
                    ? " Press ] to see the rest."
                    : "");
}
