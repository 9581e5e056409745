/* Moving in time: stepping and jumping. */

#include "game/ui/debugger/ui_state.h"

void travel_to(Ui *ui, int32_t turn)
{
    const SeekResult result = ui->source->seek(ui->source, turn);
    const int32_t now = ui_time(ui).now;
    if (result == SEEK_STOPPED)
        ui_notify(ui, INK_ORANGE, "Stopped at turn %d.", now);
    else if (result == SEEK_MISSING)
        ui_notify(ui, INK_ORANGE, "Turn %d no longer replays as it was played. This is turn %d.",
                  turn, now);
    else if (result == SEEK_AT_END)
        ui_notify(ui, INK_GRAY,
                  turn < now ? "This is as far back as it goes." : "This is the present.");
}

void travel_by(Ui *ui, int turns)
{
    travel_to(ui, ui_time(ui).now + turns);
}

static void jump_to_typed(Ui *ui, const char *typed)
{
    char *end = NULL;
    const long turn = strtol(typed, &end, 10);
    if (end == typed || *end || turn < 0 || turn > BT_LARGEST)
        ui_notify(ui, INK_ORANGE, "\"%s\" is not a turn's number.", typed);
    else
        travel_to(ui, (int32_t)turn);
}

void travel_ask_turn(Ui *ui)
{
    char *title =
        bt_format("Go to which turn, from %d to %d?", ui_time(ui).first, ui_time(ui).last);
    ask_text(ui, title, jump_to_typed);
    free(title);
}
