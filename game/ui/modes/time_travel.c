/* Moving in time: stepping, jumping and rerunning. */
#include "game/timeline/keyframes.h"
#include "game/ui/screen.h"

static void go_to_turn(Ui *ui, int32_t turn)
{
    Timeline *timeline = ui->game->timeline;
    const int position = timeline->position;
    timeline_seek(timeline, turn < timeline->first_turn ? timeline->first_turn : turn);
    if (timeline->position == position && turn != timeline->world->turn &&
        !timeline_is_cut_short(timeline))
        ui_notify(ui, INK_GRAY,
                  turn < timeline->world->turn ? "This is as far back as it goes."
                                               : "This is the present.");
    game_adopt_trees(ui->game);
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
        ui_notify(ui, INK_ORANGE, "\"%s\" is not a turn's number.", typed);
    else
        go_to_turn(ui, (int32_t)turn);
}

void travel_ask_turn(Ui *ui)
{
    char *title = bt_format("Go to which turn, from %d to %d?", ui->game->timeline->first_turn,
                            timeline_last_turn(ui->game->timeline));
    ask_text(ui, title, jump_to_typed);
    free(title);
}

void travel_rerun(Ui *ui)
{
    const Timeline *timeline = ui->game->timeline;
    game_rerun(ui->game, rerun_first_turn(ui->game->timeline, &ui->rerun), &ui->rerun);
    const Actor *actor = world_actor(ui_world(ui), ui->rerun.who);
    if (actor && species_of(ui_world(ui), actor)->tree) {
        ui_choose(ui, actor);
        ui->shows_overlay = true;
    }
    ui_notify(ui, INK_YELLOW, "%s%s", ui->rerun.verdict,
              timeline_is_in_past(timeline) && !timeline_is_cut_short(timeline)
                  ? " Press ] to see the rest."
                  : "");
}
