/* The `trial` command: plays a map over many seeds, and compares variants. */
#include "game/tools/trial.h"
#include "ai/base/json_writer.h"
#include "game/cli/call.h"
#include "game/cli/commands.h"
#include "game/cli/opening.h"
#include "game/session/editor.h"

#include <string.h>
#include <unistd.h>

enum {
    MOST_SEEDS = 100000,
    DEFAULT_TURNS = 500,
};

static int count_cores(void)
{
#ifdef _SC_NPROCESSORS_ONLN // standard only since POSIX 2024
    return bt_max((int)sysconf(_SC_NPROCESSORS_ONLN), 1);
#else
    return 1;
#endif
}

/* Parses the value of --seeds. N means seeds 1 to N, and A-B or A..B is a range. */
static bool read_seeds(const char *text, TrialPlan *plan)
{
    char *end = NULL;
    uint64_t last = strtoull(text, &end, 10);
    plan->first_seed = 1;
    if (end > text && (end[0] == '-' || strncmp(end, "..", 2) == 0)) {
        plan->first_seed = last;
        last = strtoull(end + (end[0] == '-' ? 1 : 2), &end, 10);
    }
    plan->seeds = (int)((last - plan->first_seed) % MOST_SEEDS) + 1;
    return *text >= '0' && *text <= '9' && !*end && last >= plan->first_seed &&
           last - plan->first_seed < MOST_SEEDS && last < UINT64_MAX;
}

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
            print_line(
                stderr,
                "bestiary trial: some games could not be played; try fewer --jobs or --seeds");
            return false;
        }
        call->notes->limits |= trials[i].limits;
    }
    return true;
}

static ExitStatus run_plain(const Call *call, const GameOptions *options, TrialPlan plan)
{
    const char *against = call_text(call, OPTION_AGAINST);
    const int count = against ? 2 : 1;
    Trial trials[2] = {{.game = open_variant(call, options, NULL)}};
    if (against && trials[0].game)
        trials[1].game = open_variant(call, options, against);
    const bool is_done = trials[count - 1].game && play_all(call, trials, count, plan);
    if (is_done && call_has(call, OPTION_JSON)) {
        BtText json = {0};
        bt_put_open(&json, NULL, '{');
        put_trial_report(&json, trials, count);
        bt_put_close(&json, '}');
        print_json(&json);
    } else if (is_done) {
        print_owned(trial_report(trials, count, against));
    }
    trial_release(&trials[0]);
    trial_release(&trials[1]);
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
        .jobs = (int)call_number(call, OPTION_JOBS, (uint64_t)count_cores()),
        .keys = call_text(call, OPTION_KEYS),
        .has_autopilot = call_has(call, OPTION_AUTOPILOT),
        .plays_on = call_has(call, OPTION_PLAY_ON),
    };
    if (!read_seeds(call_text(call, OPTION_SEEDS), &plan))
        return call_refuse(call,
                           "--seeds takes a count, or a range such as 101-200, of 1 to %d seeds",
                           MOST_SEEDS);
    if (call->operand_count == 0 && !call_has(call, OPTION_DUNGEON))
        return call_refuse(call, "it needs a map, or --dungeon");
    if (plan.jobs == 0)
        return call_refuse(call, "--jobs must be at least 1");
    if (call_has(call, OPTION_SWEEP) && call_has(call, OPTION_AGAINST))
        return call_refuse(call, "give only one of --sweep and --against");
    if (call_has(call, OPTION_SCATTER) && call_has(call, OPTION_DUNGEON))
        return call_refuse(call, "--scatter is for a map; each seed has a dungeon of its own");
    GameOptions options = {.tracing = TRACING_ALL};
    const ExitStatus status = read_game_options(call, &options);
    if (status != EXIT_FINE)
        return status;
    return (call_has(call, OPTION_SWEEP) ? run_sweep : run_plain)(call, &options, plan);
}

const CliCommand command_trial = {
    .name = "trial",
    .usage = "MAP --seeds N [--against TREES | --sweep FIELD=A,B] [--turns N] [--jobs N] [--json]",
    .summary = "Plays a map over many seeds, and measures what happens.",
    .most_operands = 1,
    .options = WITH(OPTION_DUNGEON) | WITH(OPTION_AUTOPILOT) | WITH(OPTION_TREES) |
               WITH(OPTION_KEYS) | WITH(OPTION_TURNS) | WITH(OPTION_SEEDS) | WITH(OPTION_AGAINST) |
               WITH(OPTION_SWEEP) | WITH(OPTION_SCATTER) | WITH(OPTION_PLAY_ON) |
               WITH(OPTION_JOBS) | WITH(OPTION_JSON),
    .required = WITH(OPTION_SEEDS),
    .refused = WITH(OPTION_SEED),
    .run = run_command,
};
