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

static const GameOptions as_on_screen = {
    .tracing = TRACING_NEARBY,
    .history_budget = (size_t)DEFAULT_HISTORY_MEBIBYTES * BT_MEBIBYTE,
    .keeps_log = true,
};

static double time_opening(GameOptions options)
{
    const double start = cpu_time();
    Game *game = must_open(options);
    const double time = cpu_time() - start;
    game_close(game);
    return time;
}

/* Plays dungeons by autopilot until one lasts to that turn. */
static Game *play_dungeon(GameOptions *options, int32_t last_turn)
{
    for (;; options->seed++) {
        Game *game = must_open(*options);
        while (game_world(game)->turn < last_turn && !game_act(game, (Action){.kind = ACTION_NONE}))
            continue;
        if (game_world(game)->turn == last_turn)
            return game;
        game_close(game);
    }
}

static void measure_resuming(Goals *goals)
{
    enum {
        ROUNDS = 7
    };
    puts("A save of a dungeon's 2,000th turn");
    GameOptions fresh = as_on_screen;
    fresh.is_dungeon = fresh.has_autopilot = true;
    GameOptions saved = as_on_screen;
    char *path = temporary_path("dungeon-save.json");
    saved.save_path = path;
    Game *game = play_dungeon(&fresh, 2000);
    require(!game_save(game, path), "the dungeon is saved");
    game_close(game);
    fresh.has_autopilot = false;
    double starting[ROUNDS], resuming[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        starting[round] = time_opening(fresh);
        resuming[round] = time_opening(saved);
    }
    print_row("its size", (double)bt_file_measure(path, MAX_SAVE_MEBIBYTES).length / BT_MEBIBYTE,
              "MB");
    print_row("opening it", median(resuming, ROUNDS) / 1e6, "ms");
    goals->resume_vs_new = median(resuming, ROUNDS) / median(starting, ROUNDS);
    game = must_open(saved);
    const double start = cpu_time();
    timeline_seek(game->timeline, 1999);
    print_row("the first step back", (cpu_time() - start) / 1e6, "ms");
    game_close(game);
    free(path);
}

/* What counts is how long the game itself is held up, so this uses the clock on the wall. */
static int64_t microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void measure_autosaves(void)
{
    puts("Autosaves of a horde of 100,000");
    char *folder = temporary_path("state");
    setenv("XDG_STATE_HOME", folder, 1);
    GameOptions options = as_on_screen;
    options.horde = 100000;
    Game *game = must_open(options);
    int64_t longest = 0;
    for (int turns_left = 30; turns_left > 0; turns_left -= game->saves.can_append) {
        game_act(game, (Action){.kind = ACTION_WAIT});
        const int64_t start = microseconds();
        require(!autosave_poll(game, start / 1000), "the horde is saved");
        longest = microseconds() - start > longest ? microseconds() - start : longest;
    }
    print_row("the longest that a key is held up", (double)longest / 1000, "ms");

    game_close(game);
    free(folder);
}

void measure_history(Goals *goals)
{
    puts("The menagerie, after 10,000 turns");
    GameOptions options = as_on_screen;
    options.map_path = "maps/menagerie.json";
    options.seed = 1;
    double start = cpu_time();
    Game *game = must_open(options);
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
    measure_resuming(goals);
    measure_autosaves();
}
