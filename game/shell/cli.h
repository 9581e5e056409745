/* The command line: a table of commands, a table of options, and a file for each command. */
#ifndef GAME_SHELL_CLI_H
#define GAME_SHELL_CLI_H

#include "ai/base/suggest.h"
#include "game/session/game.h"

#include <stdio.h>

struct cJSON;

typedef enum {
    EXIT_FINE,
    EXIT_BAD_INPUT, // or a failed test
    EXIT_WRONG_CALL,
} ExitStatus;

typedef enum {
    OPTION_SEED,
    OPTION_TREES,
    OPTION_TURNS,
    OPTION_KEYS,
    OPTION_TRACE,
    OPTION_TICKS,
    OPTION_SET,
    OPTION_COVERAGE,
    OPTION_TURN,
    OPTION_WHO,
    OPTION_NOT,
    OPTION_LOAD,
    OPTION_SAVE,
    OPTION_HISTORY,
    OPTION_STRICT,
    OPTION_FORMAT,
    OPTION_SEEDS,
    OPTION_AGAINST,
    OPTION_JOBS,
    OPTION_JSON,
    OPTION_DUNGEON,
    OPTION_AUTOPILOT,
    OPTION_HORDE,
    OPTION_COUNT,
} Option;

#define WITH(option) (1U << (option))
/* Those that say which game to play. */
#define GAME_OPTIONS                                                                  \
    (WITH(OPTION_SEED) | WITH(OPTION_TREES) | WITH(OPTION_KEYS) | WITH(OPTION_LOAD) | \
     WITH(OPTION_DUNGEON) | WITH(OPTION_HORDE) | WITH(OPTION_AUTOPILOT))

typedef struct {
    const char *name;
    const char *value; // what its value is called, or NULL if it takes none
    const char *help;
    uint64_t most;       // for a number; 0 for a text
    const char *choices; // optional, for completion: its values, with spaces between
    bool is_path;
    bool is_single; // a second value would be dropped, and not merely override the first
} OptionInfo;

extern const OptionInfo option_info[OPTION_COUNT];

typedef struct Call Call;

typedef struct {
    const char *name;
    const char *usage; // after the name
    const char *summary;
    int least_operands, most_operands;
    uint32_t options;
    uint32_t required;
    uint32_t refused; // not to be taken for the start of a longer option's name
    ExitStatus (*run)(const Call *call);
    void (*print_operands)(void); // optional, for completion: the words that it takes
} CliCommand;

/* One parsed command line. */
struct Call {
    const CliCommand *command;
    char **operands;
    int operand_count;
    Paths values[OPTION_COUNT]; // each time that the option was given
    uint64_t numbers[OPTION_COUNT];
};

/* Runs a whole command line. */
ExitStatus cli_main(int argc, char **argv);

extern const CliCommand command_play, command_run, command_dry_run, command_check, command_test,
    command_why, command_trial, command_graph, command_nodes, command_schema, command_init,
    command_reference;

/* Ends with NULL. */
extern const CliCommand *const cli_commands[];

// manual.c
void print_man_page(void);
void print_bash_completion(void);

// call.c
/* Gives false after printing what is wrong. Release the call either way. */
bool call_parse(Call *call, const CliCommand *command, int argc, char **argv);
void call_release(Call *call);
bool call_has(const Call *call, Option option);
/* The last value given, or NULL. */
const char *call_text(const Call *call, Option option);
uint64_t call_number(const Call *call, Option option, uint64_t otherwise);
/* Prints the problem and the command's usage. */
ExitStatus call_refuse(const Call *call, const char *format, ...) BT_PRINTF(2, 3);

// output.c. None of these lets a control code through.
void print_line(FILE *stream, const char *format, ...) BT_PRINTF(2, 3);
/* Prints them to standard error, and destroys them. */
void print_diagnostics(BtDiagnostics *diagnostics);
/* Prints "WHERE: error: no WHAT ...; did you mean ...?", and gives EXIT_BAD_INPUT. */
ExitStatus print_unknown(const char *where, const char *what, const BtSuggestion *suggestion);

/* Prints it on one line, and deletes it. */
void print_json(struct cJSON *json);

// opening.c
/* Fills in what the call says of the game: its map, seed and trees. */
ExitStatus read_game_options(const Call *call, GameOptions *options);
/* Gives NULL after printing the diagnostics. */
Game *open_game(const GameOptions *options);
/* The files that the operands name, and the JSON files in the folders that they name. */
Paths gather_json_files(const Call *call, BtDiagnostics *diagnostics);
/* Refuses a --trees that is no folder. */
ExitStatus check_tree_folders(const Call *call);

// check_factions.c
/* Warns of each faction that those files name as an enemy, and that no creature belongs to. */
void check_factions(const Call *call, const Paths *files, BtDiagnostics *diagnostics);

// coverage.c
typedef struct Coverage Coverage;

Coverage *coverage_create(void);
/* Starts to count the game's nodes, as its timeline's listener. */
void coverage_watch(Coverage *coverage, Game *game);
/* Prints the nodes that never ran or never succeeded, and destroys it. */
void coverage_finish(Coverage *coverage);

// nodes.c and reference.c. Each string is to free.
extern const char *const role_headings[];
/* What the field takes: "a whole number from 1". */
char *describe_param(const BtParam *param);
char *node_example(const BtNodeType *type);

// trace_line.c
/* A Listener's after_turn that prints the line of --trace. */
void print_trace_line(void *context, World *world, Actor *actor, const ActorHistory *history,
                      TurnReport report);

#endif
