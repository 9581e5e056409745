#include "game/cli/cli.h"
#include "game/player/script.h"

#include <inttypes.h>

static ExitStatus run(const Call *call)
{
    const bool traces = call_has(call, OPTION_TRACE);
    GameOptions options = {.seed = 1, .tracing = traces ? TRACING_ALL : TRACING_OFF};
    const ExitStatus status = read_game_options(call, &options);
    if (status != EXIT_FINE)
        return status;
    Game *game = open_game(&options);
    if (!game)
        return EXIT_BAD_INPUT;
    if (traces)
        game->timeline->listener.after_go = print_trace_line;

    Script script = {.keys = call_text(call, OPTION_KEYS)};
    for (uint64_t left = call_number(call, OPTION_TURNS, 0);
         left > 0 && !ferror(stdout) && script_play_turn(&script, game); left--)
        continue;

    const World *world = game_world(game);
    printf("{\"turn\": %d, \"hash\": \"%016" PRIx64 "\", \"outcome\": \"%s\"}\n", world->turn,
           world_hash(world), outcome_names[world->outcome]);
    game_close(game);
    return EXIT_FINE;
}

const CliCommand command_run = {
    .name = "run",
    .usage = "[MAP] --turns N [--seed N] [--keys KEYS] [--trace]",
    .summary = "Plays with no terminal, and prints the outcome as JSON.",
    .most_operands = 1,
    .options = WITH(OPTION_SEED) | WITH(OPTION_TREES) | WITH(OPTION_TURNS) | WITH(OPTION_KEYS) |
               WITH(OPTION_TRACE),
    .required = WITH(OPTION_TURNS),
    .run = run,
};
