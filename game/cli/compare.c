#include "game/cli/call.h"
#include "game/cli/commands.h"
#include "game/cli/opening.h"
#include "game/cli/recorded.h"
#include "game/content/meter.h"
#include "game/session/controls.h"
#include "game/timeline/comparison.h"
#include "game/tools/node_changes.h"

#include <stdlib.h>

static void print_difference(const Difference *difference, const char *folder)
{
    print_line(stdout, "%s", difference->text);
    if (difference->reason_before)
        print_line(stdout, "  Before: %s", difference->reason_before);
    if (difference->reason_now)
        print_line(stdout, "  With %s: %s", folder, difference->reason_now);
}

static ExitStatus play_both(const Call *call, Game *edited, Game *original, bool has_autopilot)
{
    Script script = {call_text(call, OPTION_KEYS), .has_autopilot = has_autopilot};
    Script same_script = script;
    const int32_t first_turn = game_world(edited)->turn;
    Comparison comparison;
    comparison_begin(&comparison, edited->timeline, original->timeline);

    NodeChanges *changes = node_changes_create(original, edited);
    Difference difference = {0};
    const int64_t turns = (int64_t)call_number(call, OPTION_TURNS, 0);
    for (int64_t done = 0; done < turns && !difference.text; done++) {
        meter_show("turns", done, turns);
        const bool has_played = script_play_turn(&script, edited);
        if (!script_play_turn(&same_script, original) && !has_played)
            break;
        node_changes_note_turn(changes);
        difference = compare_turn(&comparison);
    }
    meter_hide();

    const int32_t played = game_world(edited)->turn - first_turn;
    if (difference.text)
        print_difference(&difference, call_text(call, OPTION_AGAINST));
    else
        print_line(stdout, "Nothing differs in %d turn%s%s.", played, played == 1 ? "" : "s",
                   game_world(edited)->outcome == OUTCOME_PLAYING ? "" : ", when the game ended");
    char *aside = comparison_aside(&comparison);
    if (aside)
        print_line(stdout, "%s", aside);
    free(aside);
    print_owned(node_changes_finish(changes, call_text(call, OPTION_AGAINST)));
    const ExitStatus status = difference.text ? EXIT_BAD_INPUT : EXIT_FINE;
    difference_release(&difference);
    comparison_end(&comparison);
    return status;
}

static ExitStatus compare(const Call *call)
{
    if (call->values[OPTION_AGAINST].count > 1)
        return call_refuse(call, "--against can be given only once");
    if (names_recording(call))
        return compare_with_recording(call);
    if (!call_has(call, OPTION_TURNS))
        return call_refuse(call, "it needs --turns");
    GameOptions options = {.seed = 1, .tracing = TRACING_ALL};
    ExitStatus status = read_game_options(call, &options);
    if (status != EXIT_FINE)
        return status;

    const char *folder = call_text(call, OPTION_AGAINST);
    Game *original = open_game(&options);
    Game *edited = original ? open_game_against(&options, folder) : NULL;

    status = edited ? play_both(call, edited, original, options.has_autopilot) : EXIT_BAD_INPUT;
    close_game(call, original);
    close_game(call, edited);
    return status;
}

const CliCommand command_compare = {
    .name = "compare",
    .usage = "[MAP | RECORDING | --dungeon | --load SAVE] --against DIR --turns N [--seed N] "
             "[--keys KEYS]",
    .summary = "Plays a game twice, once with other trees, and finds the first difference.",
    .most_operands = 1,
    .options = GAME_OPTIONS | WITH(OPTION_TURNS) | WITH(OPTION_AGAINST),
    .required = WITH(OPTION_AGAINST),
    .run = compare,
};
