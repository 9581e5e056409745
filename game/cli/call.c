#include "game/cli/call.h"

#include "game/content/map.h"
#include "game/files/folders.h"
#include "game/mapgen/mapgen.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <string.h>

const OptionInfo option_info[OPTION_COUNT] = {
    [OPTION_SEED] = {"seed", "N", "The seed for every random choice.", UINT64_MAX},
    [OPTION_TREES] =
        {"trees", "DIR",
         "A folder whose files replace those of the same name, and add creatures. May be repeated.",
         .is_path = true},
    [OPTION_TURNS] = {"turns", "N", "How many turns to play.", BT_LARGEST},
    [OPTION_KEYS] = {"keys", "KEYS",
                     "The player's keys, as in the game. After them, the player waits.", 0},
    [OPTION_TRACE] = {"trace", NULL, "Prints a line of JSON for each actor on each turn.", 0},
    [OPTION_COVERAGE] = {"coverage", NULL, "Lists the nodes that never ran or never succeeded.", 0},
    [OPTION_TURN] = {"turn", "N", "Goes to the end of this turn first.", BT_LARGEST},
    [OPTION_WHO] = {"who", "NAME", "A name from the legend, a kind of creature, a glyph, or #id.",
                    .is_single = true},
    [OPTION_NOT] =
        {"not", "NODE",
         "A node's name or type, a path such as 'fight > attack', a key, an ability or a trigger.",
         .is_single = true},
    [OPTION_ABOUT] = {"about", "NAME",
                      "Asks whether it perceived a creature, a cell such as 4,2, or any noise.",
                      .is_single = true},
    [OPTION_LOAD] = {"load", "SAVE", "Continues from a save, instead of starting a map.",
                     .is_path = true, .is_single = true},
    [OPTION_SAVE] = {"save", "SAVE", "Writes a save at the end. It replaces no other kind of file.",
                     .is_path = true, .is_single = true},
    [OPTION_HISTORY] = {"history", "MB", "How much memory the past may take; 256 if left out.",
                        1000000},
    [OPTION_STRICT] = {"strict", NULL, "Fails on warnings too.", 0},
    [OPTION_FORMAT] = {"format", "FORMAT", "text (the default), dot or mermaid.", 0,
                       "text dot mermaid"},
    [OPTION_SEEDS] = {"seeds", "N", "Seeds 1 to N; or a range, such as 101-200.",
                      .is_single = true},
    [OPTION_AGAINST] =
        {"against", "DIR",
         "Plays the same game again with the trees in this folder. trial takes several.",
         .is_path = true},
    [OPTION_SWEEP] = {"sweep", "FIELD=A,B",
                      "Plays it for each value, as in guard.creature.hp=8,12,16.",
                      .is_single = true},
    [OPTION_SCATTER] = {"scatter", "N", "Starts each creature up to N steps from its place.",
                        MAX_SCATTER},
    [OPTION_PLAY_ON] = {"play-on", NULL, "Keeps playing after one side is gone.", 0},
    [OPTION_JOBS] = {"jobs", "N", "How many games to play at once; one for each core, if left out.",
                     1024},
    [OPTION_JSON] = {"json", NULL, "Prints the results as JSON.", 0},
    [OPTION_DUNGEON] = {"dungeon", NULL, "Plays the generated dungeon, instead of a map.", 0},
    [OPTION_AUTOPILOT] = {"autopilot", NULL,
                          "After any keys, " AUTOPILOT_TREE ".json plays for you.", 0},
    [OPTION_HORDE] = {"horde", "N", "Plays a cave of that many creatures, instead of a map.",
                      MAX_HORDE},
    [OPTION_NO_ANIMATION] = {"no-animation", NULL,
                             "Draws no missiles, hits, rings of sound or speech on the map.", 0},
    [OPTION_ASCII] = {"ascii", NULL,
                      "Draws lines and signs in ASCII, for a terminal that draws them too wide.",
                      0},
    [OPTION_NODES] = {"nodes", "FILE",
                      "Uses another game's nodes, keys and functions, in place of this one's.",
                      .is_path = true, .is_single = true},
    [OPTION_TURN_RANGE] = {"turn", "N", "The turn to ask about; or a range, such as 1-30.",
                           .is_single = true},
    [OPTION_KEY] = {"key", "KEY", "Lists every write to this key in those turns.",
                    .is_single = true},
    [OPTION_EVENTS] = {"events", NULL, "Prints a line of JSON for each effect, theft and death.",
                       0},
    [OPTION_RUNS] = {"runs", "NODE", "Looks for a turn on which this node runs.",
                     .is_single = true},
    [OPTION_DOES] = {"does", "ACTION", "Looks for a turn on which it does this, such as attack.",
                     .is_single = true},
    [OPTION_THAT] = {"that", "EXPR", "Looks for a turn after which this expression holds for it.",
                     .is_single = true},
    [OPTION_DIES] = {"dies", NULL, "Looks for its death.", 0},
    [OPTION_STUCK] = {"stuck", NULL, "Looks for a turn on which it is stuck.", 0},
    [OPTION_FLIPS] = {"flips", NULL,
                      "Looks for a turn on which it keeps switching between two branches.", 0},
    [OPTION_SHRINK] = {"shrink", "OUT",
                       "Writes the smallest scene in which the test still fails in the same way.",
                       .is_path = true, .is_single = true},
    [OPTION_SUGGEST] = {"suggest", NULL,
                        "Prints up to three small edits that make a failing test pass.", 0},
    [OPTION_INTO] = {"into", "DIR",
                     "Writes the best suggestion into this folder, for --trees or --against.",
                     .is_path = true, .is_single = true},
    [OPTION_MINDS_ONLY] =
        {"minds-only", NULL,
         "Takes only the root, the blackboard and the tables from the --against folders.", 0},
    [OPTION_TICKS] = {"ticks", "N", "How many ticks to run.", BT_LARGEST},
    [OPTION_SET] = {"set", "TICK:NAME=JSON",
                    "Writes a key just before that tick; or, from then on, gives a node its result "
                    "or a function its value. May be repeated.",
                    0},
    [OPTION_WHY] = {"why", NULL, "Prints the reason for each tick.", 0},
    [OPTION_FOLLOW] = {"follow", NULL, "Keeps up with a game that is still being recorded.", 0},
};

enum {
    OPERAND_CODE = 1,
    FIRST_OPTION_CODE = 256,
};

ExitStatus call_refuse(const Call *call, const char *format, ...)
{
    BtText problem = {0};
    va_list arguments;
    va_start(arguments, format);
    bt_text_format_list(&problem, format, arguments);
    va_end(arguments);
    print_line(stderr, "bestiary %s: %s", call->command->name, bt_text_view(&problem));
    print_line(stderr, "Usage: bestiary %s %s", call->command->name, call->command->usage);
    bt_text_release(&problem);
    return EXIT_WRONG_CALL;
}

static bool take_option(Call *call, Option option, const char *value)
{
    const OptionInfo *info = &option_info[option];
    if (call->command->refused & WITH(option)) {
        call_refuse(call, "it takes no --%s", info->name);
        return false;
    }
    if (info->is_single && call_has(call, option)) {
        call_refuse(call, "--%s can be given only once", info->name);
        return false;
    }
    const char *text = value ? value : "";
    // Expand ~ here, because a shell does not expand it in an argument such as --save=~/x.
    *BT_PUSH(call->values[option]) =
        info->is_path ? path_expand_home(text) : bt_duplicate_text(text);
    if (info->most == 0 || !value)
        return true;
    char *end = NULL;
    errno = 0;
    call->numbers[option] = strtoull(value, &end, 10);
    if (*value >= '0' && *value <= '9' && !*end && errno == 0 &&
        call->numbers[option] <= info->most)
        return true;
    call_refuse(call, "--%s takes a whole number from 0 to %" PRIu64 ", not \"%s\"", info->name,
                info->most, value);
    return false;
}

static bool take_options(Call *call, int argc, char **argv)
{
    struct option known[OPTION_COUNT + 1] = {0};
    int count = 0;
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const int takes = option_info[option].value ? required_argument : no_argument;
        if ((call->command->options | call->command->refused) & WITH(option))
            known[count++] = (struct option){option_info[option].name, takes, NULL,
                                             FIRST_OPTION_CODE + (int)option};
    }
    opterr = 0;
    // The leading "-" makes getopt return operands in order, even under POSIXLY_CORRECT.
    for (int code; (code = getopt_long(argc, argv, "-:", known, NULL)) != -1;) {
        if (code == OPERAND_CODE) {
            call->operands[call->operand_count++] = optarg;
            continue;
        }
        if (code == ':')
            call_refuse(call, "%s needs a value", argv[optind - 1]);
        else if (code < FIRST_OPTION_CODE && optopt > 0 && optopt < FIRST_OPTION_CODE)
            call_refuse(call, "there is no option -%c; options start with two dashes", optopt);
        else if (code < FIRST_OPTION_CODE)
            call_refuse(call, "there is no option %s", argv[optind - 1]);
        if (code < FIRST_OPTION_CODE ||
            !take_option(call, (Option)(code - FIRST_OPTION_CODE), optarg))
            return false;
    }
    while (optind < argc) // the arguments after "--" are all operands
        call->operands[call->operand_count++] = argv[optind++];
    call->operands[call->operand_count] = NULL;
    return true;
}

bool call_parse(Call *call, const CliCommand *command, int argc, char **argv)
{
    call->command = command;
    call->operands = argv + 1; // reuses argv, overwriting only arguments that have been read
    if (!take_options(call, argc, argv))
        return false;

    if (call->operand_count < command->least_operands) {
        call_refuse(call, "an argument is missing");
        return false;
    }
    if (call->operand_count > command->most_operands) {
        call_refuse(call, "\"%s\" is one argument too many",
                    call->operands[command->most_operands]);
        return false;
    }
    for (Option option = 0; option < OPTION_COUNT; option++) {
        if ((command->required & WITH(option)) && !call_has(call, option)) {
            call_refuse(call, "it needs --%s", option_info[option].name);
            return false;
        }
    }
    return true;
}

void call_release(Call *call)
{
    for (Option option = 0; option < OPTION_COUNT; option++)
        paths_release(&call->values[option]);
}

bool read_range(const char *text, uint64_t *first, uint64_t *last)
{
    char *end = NULL;
    *last = strtoull(text, &end, 10);
    if (end > text && (end[0] == '-' || strncmp(end, "..", 2) == 0)) {
        *first = *last;
        text = end + (end[0] == '-' ? 1 : 2);
        *last = strtoull(text, &end, 10);
    }
    return *text >= '0' && *text <= '9' && !*end && *last >= *first && *last < UINT64_MAX;
}

bool call_has(const Call *call, Option option)
{
    return call->values[option].count > 0;
}

const char *call_text(const Call *call, Option option)
{
    const Paths *values = &call->values[option];
    return values->count > 0 ? values->items[values->count - 1] : NULL;
}

uint64_t call_number(const Call *call, Option option, uint64_t otherwise)
{
    return call_has(call, option) ? call->numbers[option] : otherwise;
}
