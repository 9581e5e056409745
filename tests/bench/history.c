/* Time travel on an ordinary level. */
#include "ai/base/file.h"
#include "game/timeline/timeline.h"
#include "tests/bench/bench.h"

enum {
    TURNS = 10000,
    STEPS = 100,
};

static double slowest_step_back(Timeline *timeline, int32_t from)
{
    timeline_seek(timeline, from);
    double slowest = 0;
    for (int32_t turn = from - 1; turn >= from - STEPS; turn--) {
        const double start = cpu_time();
        timeline_seek(timeline, turn);
        const double time = cpu_time() - start;
        slowest = time > slowest ? time : slowest;
    }
    return slowest;
}

void measure_history(BT_UNUSED Goals *goals)
{
    puts("The menagerie, after 10,000 turns");
    double start = cpu_time();
    Game *game = must_open((GameOptions){
        .map_path = "maps/menagerie.json",
        .seed = 1,
        .tracing = TRACING_NEARBY,
        .history_budget = (size_t)DEFAULT_HISTORY_MEBIBYTES * BT_MEBIBYTE,
        .keeps_log = true,
    });
    print_row("loading it, with the whole cast", (cpu_time() - start) / 1e6, "ms");
    game_apply(game, (Input){INPUT_GHOST, .what = true});
    start = cpu_time();
    for (int turn = 0; turn < TURNS; turn++)
        game_act(game, (Action){.kind = ACTION_WAIT});
    print_row("a turn, traced and recorded", (cpu_time() - start) / 1e6 / TURNS, "ms");
    print_row("its history", (double)timeline_history_size(game->timeline) / BT_MEBIBYTE, "MB");
    print_row("the slowest of 100 steps back from the present",
              slowest_step_back(game->timeline, TURNS) / 1e6, "ms");
    print_row("the slowest of 100 steps back from turn 500",
              slowest_step_back(game->timeline, 500) / 1e6, "ms");
    game_close(game);
}
