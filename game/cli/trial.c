/* "Is my change better?" */
#include "game/cli/commands.h"
#include "game/shell/opening.h"
#include "game/shell/output.h"
#include "game/testing/trial_report.h"

#include <string.h>
#include <unistd.h>

enum {
    MOST_SEEDS = 100000,
    DEFAULT_TURNS = 500,
};

static int count_cores(void)
{
#ifdef _SC_NPROCESSORS_ONLN // which came into POSIX only in 2024
    return bt_max((int)sysconf(_SC_NPROCESSORS_ONLN), 1);
#else
    return 1;
#endif
}

/* N means 1 to N; A-B, or A..B, is a range. */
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

static bool run_trial(GameOptions options, TrialPlan plan, const char *first_folder, Trial *trial)
{
    Game *game = open_game_against(&options, first_folder);
    const bool is_complete = game && trial_run(trial, game, plan);
    if (game && !is_complete)
        print_line(stderr,
                   "bestiary trial: some games could not be played; try fewer --jobs or --seeds");
    return is_complete;
}

static void print_report(const Call *call, const Trial *trials, int count)
{
    if (call_has(call, OPTION_JSON))
        print_json(trial_report_json(trials, count));
    else
        print_owned(trial_report(trials, count, call_text(call, OPTION_AGAINST)));
}

static ExitStatus run_command(const Call *call)
{
    TrialPlan plan = {
        .turns = (int32_t)call_number(call, OPTION_TURNS, DEFAULT_TURNS),
        .jobs = (int)call_number(call, OPTION_JOBS, (uint64_t)count_cores()),
        .keys = call_text(call, OPTION_KEYS),
        .has_autopilot = call_has(call, OPTION_AUTOPILOT),
    };
    if (!read_seeds(call_text(call, OPTION_SEEDS), &plan))
        return call_refuse(call,
                           "--seeds takes a count, or a range such as 101-200, of 1 to %d seeds",
                           MOST_SEEDS);
    if (call->operand_count == 0 && !call_has(call, OPTION_DUNGEON))
        return call_refuse(call, "it needs a map, or --dungeon");
    if (plan.jobs == 0)
        return call_refuse(call, "--jobs must be at least 1");
    GameOptions options = {.tracing = TRACING_ALL};
    ExitStatus status = read_game_options(call, &options);
    const char *against = call_text(call, OPTION_AGAINST);
    if (status != EXIT_FINE)
        return status;

    Trial trials[2] = {0};
    const int count = against ? 2 : 1;
    if (run_trial(options, plan, NULL, &trials[0]) &&
        (!against || run_trial(options, plan, against, &trials[1])))
        print_report(call, trials, count);
    else
        status = EXIT_BAD_INPUT;
    trial_release(&trials[0]);
    trial_release(&trials[1]);
    return status;
}

const CliCommand command_trial = {
    .name = "trial",
    .usage = "MAP --seeds N [--against TREES] [--turns N] [--jobs N] [--json]",
    .summary = "Plays a map over many seeds, and measures what happens.",
    .most_operands = 1,
    .options = WITH(OPTION_DUNGEON) | WITH(OPTION_AUTOPILOT) | WITH(OPTION_TREES) |
               WITH(OPTION_KEYS) | WITH(OPTION_TURNS) | WITH(OPTION_SEEDS) | WITH(OPTION_AGAINST) |
               WITH(OPTION_JOBS) | WITH(OPTION_JSON),
    .required = WITH(OPTION_SEEDS),
    .refused = WITH(OPTION_SEED),
    .run = run_command,
};
