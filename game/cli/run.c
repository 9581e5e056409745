#include "game/archive/archive.h"
#include "game/cli/call.h"
#include "game/cli/commands.h"
#include "game/cli/opening.h"
#include "game/content/meter.h"
#include "game/narration/actor_history.h"
#include "game/narration/event_log.h"
#include "game/save/save.h"
#include "game/session/controls.h"

#include <inttypes.h>
#include <unistd.h>

static void print_trace_line(BT_UNUSED void *context, World *world, Actor *actor,
                             const ActorHistory *history, TurnReport report)
{
    BtText line = {0};
    put_trace_line(&line, world, actor, history, report);
    print_json(&line);
}

/* Prints the events of the turn that has been played, and empties the log. */
static void print_events(EventLog *log)
{
    for (int i = 0; i < log->events.count; i++) {
        BtText line = {0};
        if (put_logged_event(&line, log->events.items[i]))
            print_json(&line);
    }
    event_log_release(log);
}

static void play(const Call *call, Game *game, bool has_autopilot)
{
    Coverage *coverage = call_has(call, OPTION_COVERAGE) ? coverage_create() : NULL;
    coverage_watch(coverage, game);
    EventLog log = {0};
    const Listener logger = {&log, event_log_note_activation, event_log_note_event,
                             .next = coverage_listener(coverage)};
    game->timeline->listener =
        (Listener){.after_turn = call_has(call, OPTION_TRACE) ? print_trace_line : NULL,
                   .next = call_has(call, OPTION_EVENTS) ? &logger : logger.next};
    const bool fills_screen =
        (call_has(call, OPTION_TRACE) || call_has(call, OPTION_EVENTS)) && isatty(STDOUT_FILENO);
    Script script = {call_text(call, OPTION_KEYS), .has_autopilot = has_autopilot};
    const int64_t turns = (int64_t)call_number(call, OPTION_TURNS, 0);
    for (int64_t done = 1; done <= turns && !ferror(stdout) && script_play_turn(&script, game);
         done++) {
        print_events(&log);
        if (!fills_screen)
            meter_show("turns", done, turns);
    }
    print_events(&log);
    meter_hide();
    game->timeline->listener = (Listener){0};
    finish_coverage(call, coverage, true);
}

/* Prints and frees the problem, if there is one. Returns the exit status. */
static ExitStatus status_after(char *problem)
{
    if (!problem)
        return EXIT_FINE;
    print_line(stderr, "bestiary: %s", problem);
    free(problem);
    return EXIT_BAD_INPUT;
}

static ExitStatus run(const Call *call)
{
    const char *save_path = call_text(call, OPTION_SAVE);
    const bool traces = call_has(call, OPTION_TRACE) || call_has(call, OPTION_COVERAGE);
    GameOptions options = {.seed = 1,
                           .tracing = traces      ? TRACING_ALL
                                      : save_path ? TRACING_NEARBY
                                                  : TRACING_OFF,
                           .history_budget = save_path ? LEAST_HISTORY_BUDGET : 0,
                           .keeps_log = save_path != NULL};
    ExitStatus status = read_game_options(call, &options);
    if (status == EXIT_FINE && save_path) // fail before a long run, not after it
        status = status_after(save_check_place(save_path));
    if (status != EXIT_FINE)
        return status;
    Game *game = open_game(&options);
    if (!game)
        return EXIT_BAD_INPUT;
    for (int i = 0; game->reloader.problems && i < bt_diagnostics_count(game->reloader.problems);
         i++)
        print_line(stderr, "%s%s", bt_diagnostics_get(game->reloader.problems, i)->text,
                   bt_diagnostics_get(game->reloader.problems, i)->severity == BT_ERROR
                       ? " (the saved tree runs on)"
                       : "");
    play(call, game, options.has_autopilot);
    const World *world = game_world(game);
    printf("{\"turn\": %d, \"hash\": \"%016" PRIx64 "\", \"outcome\": \"%s\"}\n", world->turn,
           world_hash(world), outcome_names[world->outcome]);
    if (save_path)
        status = status_after(game_save(game, save_path));
    close_game(call, game);
    return status;
}

const CliCommand command_run = {
    .name = "run",
    .usage = "[MAP | --dungeon | --load SAVE] --turns N [--seed N] [--keys KEYS] [--trace] [--save "
             "SAVE]",
    .summary = "Plays with no terminal, and prints the outcome as JSON.",
    .most_operands = 1,
    .options = GAME_OPTIONS | WITH(OPTION_TURNS) | WITH(OPTION_TRACE) | WITH(OPTION_EVENTS) |
               WITH(OPTION_COVERAGE) | WITH(OPTION_SAVE),
    .required = WITH(OPTION_TURNS),
    .run = run,
};
