/* Moving in time: stepping and jumping. */

#include "game/ui/debugger/ui_state.h"

#include <math.h>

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
    const int32_t now = ui_time(ui).now;
    const int32_t turn = source_step(ui->source, now, turns);
    // At either end of the history, ask for a turn beyond it, so that travel_to tells the user.
    travel_to(ui, turn != now ? turn : now + (turns < 0 ? -1 : 1));
}

static void jump_to_typed(Ui *ui, const char *typed)
{
    char *end = NULL;
    const double scale = bt_turns_per_unit(ui->source->registry);
    const double turn =
        scale > 0 ? round(strtod(typed, &end) * scale) : (double)strtol(typed, &end, 10);
    if (end == typed || (*end && scale == 0) || !(turn >= 0 && turn <= BT_LARGEST))
        ui_notify(ui, INK_ORANGE, "\"%s\" is not %s.", typed,
                  scale > 0 ? "a time" : "a turn's number");
    else
        travel_to(ui, (int32_t)turn);
}

void travel_ask_turn(Ui *ui)
{
    const Timespan time = ui_time(ui);
    char *span = range_text(ui->source->registry, time.first, time.last);
    char *title = bt_turns_per_unit(ui->source->registry) > 0
                      ? bt_format("Go to what time, from %s?", span)
                      : bt_format("Go to which turn, from %d to %d?", time.first, time.last);
    free(span);
    ask_text(ui, title, jump_to_typed);
    free(title);
}
