#include "ai/base/file.h"
#include "ai/base/random.h"
#include "game/cli/call.h"
#include "game/cli/commands.h"
#include "game/cli/opening.h"
#include "game/files/folders.h"
#include "game/session/controls.h"
#include "game/ui/ui.h"

#include <time.h>
#include <unistd.h>

/* A random seed that is short enough to read off the screen and type again. */
static uint64_t draw_seed(void)
{
    return bt_hash((uint64_t)time(NULL), (uint64_t)getpid()) % 100000;
}

/* Whether the command line leaves the choice of map open. A script given with --keys expects the
 * default map, so --keys counts as choosing that map. */
static bool is_bare(const Call *call)
{
    static const Option choices[] = {OPTION_LOAD, OPTION_DUNGEON, OPTION_HORDE,
                                     OPTION_KEYS, OPTION_TURN,    OPTION_AUTOPILOT};
    for (int i = 0; i < BT_COUNT(choices); i++) {
        if (call_has(call, choices[i]))
            return false;
    }
    return call->operand_count == 0;
}

/* The title scene must match its captions, so it has a fixed seed and ignores the user's trees. */
static Game *open_title(GameOptions options)
{
    char *path = shipped_path(TITLE_MAP);
    options.map_path = path;
    options.tree_folders = &(Paths){0};
    options.seed = 1;
    Game *game = open_game(&options);
    free(path);
    return game;
}

static ExitStatus play(const Call *call)
{
    GameOptions options = {
        .seed = draw_seed(),
        .tracing = TRACING_NEARBY,
        .history_budget =
            (size_t)call_number(call, OPTION_HISTORY, DEFAULT_HISTORY_MEBIBYTES) * BT_MEBIBYTE +
            LEAST_HISTORY_BUDGET,
        .keeps_log = true,
        .is_interactive = true,
    };
    const ExitStatus status = read_game_options(call, &options);
    if (status != EXIT_FINE)
        return status;
    Game *game = is_bare(call) ? open_title(options) : open_game(&options);
    if (!game)
        return EXIT_BAD_INPUT;
    Script script = {call_text(call, OPTION_KEYS), .has_autopilot = options.has_autopilot};
    if (call_has(call, OPTION_TURN) &&
        go_to_turn(game, &script, (int32_t)call_number(call, OPTION_TURN, 0)) != EXIT_FINE) {
        close_game(call, game);
        return EXIT_BAD_INPUT;
    }
    while (!call_has(call, OPTION_TURN) && script.keys && *script.keys &&
           script_play_turn(&script, game))
        continue;
    notes_add_game(call->notes, game);
    const UiResult result =
        ui_play(game, &options,
                (UiLook){!call_has(call, OPTION_NO_ANIMATION), call_has(call, OPTION_ASCII)});
    call->notes->limits |= result.limits;
    if (result.farewell)
        print_line(result.has_failed ? stderr : stdout, "bestiary: %s", result.farewell);
    free(result.farewell);
    return result.has_failed ? EXIT_BAD_INPUT : EXIT_FINE;
}

const CliCommand command_play = {
    .name = "play",
    .usage = "[MAP | --dungeon | --load SAVE] [--seed N]",
    .summary = "Plays a map in the terminal.",
    .most_operands = 1,
    .options = GAME_OPTIONS | WITH(OPTION_TURN) | WITH(OPTION_HISTORY) | WITH(OPTION_NO_ANIMATION) |
               WITH(OPTION_ASCII),
    .run = play,
};
