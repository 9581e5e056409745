/* The `trial` command: plays a map over many seeds, and compares variants. */
#include "game/tools/trial.h"
#include "ai/base/json_writer.h"
#include "game/cli/call.h"
#include "game/cli/commands.h"
#include "game/cli/opening.h"
#include "game/session/editor.h"

#include <string.h>

enum {
    DEFAULT_TURNS = 500,
};

/* Opens one variant of the game. Returns NULL after printing an error. */
static Game *open_variant(const Call *call, const GameOptions *options, const char *first_folder)
{
    Game *game = open_game_against(options, first_folder);
    if (game && game->map)
        game->map->scatter =
            (int32_t)call_number(call, OPTION_SCATTER, (uint64_t)game->map->scatter);
    if (game)
        notes_add_game(call->notes, game);
    return game;
}

static bool play_all(const Call *call, Trial *trials, int count, TrialPlan plan)
{
    for (int i = 0; i < count; i++) {
        if (!trial_run(&trials[i], plan)) {
            print_lost_games(call);
            return false;
        }
        call->notes->limits |= trials[i].limits;
    }
    return true;
}

/* Opens the game as it is, and then with each --against folder. */
static bool open_rivals(const Call *call, GameOptions options, Trial *trials)
{
    const Paths *folders = &call->values[OPTION_AGAINST];
    trials[0].game = open_variant(call, &options, NULL);
    if (trials[0].game && call_has(call, OPTION_MINDS_ONLY))
        options.bodies = trials[0].game->content;
    bool is_open = trials[0].game;
    for (int i = 1; i <= folders->count && trials[0].game; i++) {
        trials[i].game = open_variant(call, &options, folders->items[i - 1]);
        char *problem = trials[i].game && options.bodies
                            ? find_unfair_healing(trials[0].game, trials[i].game)
                            : NULL;
        if (problem)
            print_line(stderr, "%s", problem);
        if (!trials[i].game && folders->count > 1)
            print_line(stderr, "note: that is with --against %s", folders->items[i - 1]);
        is_open = is_open && trials[i].game && !problem;
        free(problem);
    }
    return is_open;
}

static void print_rivals(const Call *call, const Trial *trials)
{
    const Paths *folders = &call->values[OPTION_AGAINST];
    const bool is_ranking = folders->count > 1;
    if (!call_has(call, OPTION_JSON)) {
        print_owned(
            is_ranking ? ranking_report(folders, trials)
                       : trial_report(trials, folders->count + 1, call_text(call, OPTION_AGAINST)));
        return;
    }
    BtText json = {0};
    if (is_ranking) {
        put_ranking_report(&json, folders, trials);
    } else {
        bt_put_open(&json, NULL, '{');
        put_trial_report(&json, trials, folders->count + 1);
        bt_put_close(&json, '}');
    }
    print_json(&json);
}

static ExitStatus run_plain(const Call *call, const GameOptions *options, TrialPlan plan)
{
    const int count = call->values[OPTION_AGAINST].count + 1;
    Trial *trials = bt_allocate(count, sizeof *trials);
    const bool is_done = open_rivals(call, *options, trials) && play_all(call, trials, count, plan);
    if (is_done)
        print_rivals(call, trials);
    // Release in reverse order. With --minds-only, the other games point to the first game's
    // creature stats.
    for (int i = count - 1; i >= 0; i--)
        trial_release(&trials[i]);
    free(trials);
    return is_done ? EXIT_FINE : EXIT_BAD_INPUT;
}

/* Loads every variant before playing any, so that a bad value is reported at once. */
static bool open_sweep(const Call *call, const GameOptions *options, const Sweep *sweep,
                       Trial *trials)
{
    for (int i = 0; i < sweep->values.count; i++) {
        trials[i].game = open_variant(call, options, NULL);
        if (!trials[i].game)
            return false;
        char *problem = game_set_field(trials[i].game, sweep->address, sweep->values.items[i]);
        if (problem) {
            print_line(stderr, "bestiary trial: %s=%s: %s", sweep->address, sweep->values.items[i],
                       problem);
            free(problem);
            return false;
        }
    }
    return true;
}

static ExitStatus run_sweep(const Call *call, const GameOptions *options, TrialPlan plan)
{
    Sweep sweep;
    if (!sweep_read(&sweep, call_text(call, OPTION_SWEEP))) {
        sweep_release(&sweep);
        return call_refuse(call,
                           "--sweep takes a field and its values, as in guard.creature.hp=8,12,16");
    }
    const int count = sweep.values.count;
    Trial *trials = bt_allocate(count, sizeof *trials);
    const bool is_done =
        open_sweep(call, options, &sweep, trials) && play_all(call, trials, count, plan);
    if (is_done && call_has(call, OPTION_JSON)) {
        BtText json = {0};
        put_sweep_report(&json, &sweep, trials);
        print_json(&json);
    } else if (is_done) {
        print_owned(sweep_report(&sweep, trials));
    }
    for (int i = 0; i < count; i++)
        trial_release(&trials[i]);
    free(trials);
    sweep_release(&sweep);
    return is_done ? EXIT_FINE : EXIT_BAD_INPUT;
}

static ExitStatus run_command(const Call *call)
{
    TrialPlan plan = {
        .turns = (int32_t)call_number(call, OPTION_TURNS, DEFAULT_TURNS),

        .keys = call_text(call, OPTION_KEYS),
        .has_autopilot = call_has(call, OPTION_AUTOPILOT),
        .plays_on = call_has(call, OPTION_PLAY_ON),
    };
    if (read_batch_plan(call, 0, &plan.batch) != EXIT_FINE)
        return EXIT_WRONG_CALL;
    if (call->operand_count == 0 && !call_has(call, OPTION_DUNGEON))
        return call_refuse(call, "it needs a map, or --dungeon");
    if (call_has(call, OPTION_MINDS_ONLY) && !call_has(call, OPTION_AGAINST))
        return call_refuse(call, "--minds-only is about the folders of --against");
    if (call_has(call, OPTION_SWEEP) && call_has(call, OPTION_AGAINST))
        return call_refuse(call, "give only one of --sweep and --against");
    if (call_has(call, OPTION_SCATTER) && call_has(call, OPTION_DUNGEON))
        return call_refuse(call, "--scatter is for a map; each seed has a dungeon of its own");
    GameOptions options = {.tracing = TRACING_ALL};
    ExitStatus status = read_game_options(call, &options);
    if (status != EXIT_FINE)
        return status;
    plan.batch.coverage = call_has(call, OPTION_COVERAGE) ? coverage_create() : NULL;
    status = (call_has(call, OPTION_SWEEP) ? run_sweep : run_plain)(call, &options, plan);
    finish_coverage(call, plan.batch.coverage, status == EXIT_FINE);
    return status;
}

const CliCommand command_trial = {
    .name = "trial",
    .usage =
        "MAP --seeds N [--against DIR... | --sweep FIELD=A,B] [--turns N] [--coverage] [--json]",
    .summary = "Plays a map over many seeds, and measures what happens.",
    .most_operands = 1,
    .options = WITH(OPTION_DUNGEON) | WITH(OPTION_AUTOPILOT) | WITH(OPTION_TREES) |
               WITH(OPTION_KEYS) | WITH(OPTION_TURNS) | WITH(OPTION_SEEDS) | WITH(OPTION_AGAINST) |
               WITH(OPTION_SWEEP) | WITH(OPTION_SCATTER) | WITH(OPTION_PLAY_ON) |
               WITH(OPTION_JOBS) | WITH(OPTION_COVERAGE) | WITH(OPTION_MINDS_ONLY) |
               WITH(OPTION_JSON),
    .required = WITH(OPTION_SEEDS),
    .refused = WITH(OPTION_SEED),
    .run = run_command,
};
