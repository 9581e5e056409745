/* What every command uses: its parsed command line, and printing. */
#ifndef GAME_CLI_CALL_H
#define GAME_CLI_CALL_H

#include "ai/base/suggest.h"
#include "game/files/paths.h"

#include <stdint.h>

typedef enum {
    EXIT_FINE,
    EXIT_BAD_INPUT, // also used when a test fails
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
    OPTION_ABOUT,
    OPTION_LOAD,
    OPTION_SAVE,
    OPTION_HISTORY,
    OPTION_STRICT,
    OPTION_FORMAT,
    OPTION_SEEDS,
    OPTION_AGAINST,
    OPTION_SWEEP,
    OPTION_SCATTER,
    OPTION_PLAY_ON,
    OPTION_JOBS,
    OPTION_JSON,
    OPTION_DUNGEON,
    OPTION_AUTOPILOT,
    OPTION_HORDE,
    OPTION_NO_ANIMATION,
    OPTION_ASCII,
    OPTION_NODES,
    OPTION_TURN_RANGE,
    OPTION_KEY,
    OPTION_EVENTS,
    OPTION_RUNS,
    OPTION_DOES,
    OPTION_THAT,
    OPTION_DIES,
    OPTION_STUCK,
    OPTION_FLIPS,
    OPTION_SHRINK,
    OPTION_SUGGEST,
    OPTION_INTO,
    OPTION_MINDS_ONLY,
    OPTION_WHY,
    OPTION_FOLLOW,

    OPTION_COUNT,
} Option;

#define WITH(option) (UINT64_C(1) << (option))
/* The options that choose which game to play. */
#define GAME_OPTIONS                                                                  \
    (WITH(OPTION_SEED) | WITH(OPTION_TREES) | WITH(OPTION_KEYS) | WITH(OPTION_LOAD) | \
     WITH(OPTION_DUNGEON) | WITH(OPTION_HORDE) | WITH(OPTION_AUTOPILOT))

typedef struct {
    const char *name;
    const char *value; // the name of the option's value in the help, or NULL if it takes none
    const char *help;
    uint64_t most;       // the largest value allowed; 0 if the value is not a number
    const char *choices; // optional, for shell completion: the values, separated by spaces
    bool is_path;
    bool is_single; // giving the option twice is an error
} OptionInfo;

typedef struct Call Call;

typedef struct {
    const char *name;
    const char *usage; // the text that follows the command's name in the usage line
    const char *summary;
    int least_operands, most_operands;
    uint64_t options;
    uint64_t required;
    // Options to reject by name. Otherwise getopt would take --seed as short for --seeds.
    uint64_t refused;
    ExitStatus (*run)(const Call *call);
    void (*print_operands)(void); // optional: prints the operands for shell completion
} CliCommand;

/* One parsed command line. */
struct Call {
    const CliCommand *const *all_commands; // ends with NULL
    const CliCommand *command;
    char **operands;
    int operand_count;
    Paths values[OPTION_COUNT]; // one value for each time the option was given
    uint64_t numbers[OPTION_COUNT];
    struct Notes *notes; // warnings for the user, printed when the command ends
};

extern const OptionInfo option_info[OPTION_COUNT];

/* On an error, prints it and returns false. Call call_release in either case. */
bool call_parse(Call *call, const CliCommand *command, int argc, char **argv);
void call_release(Call *call);
bool call_has(const Call *call, Option option);
/* The last value given, or NULL. */
const char *call_text(const Call *call, Option option);
uint64_t call_number(const Call *call, Option option, uint64_t otherwise);
/* Reads "A-B" or "A..B". A single number sets `last`, and leaves `first` as it is. */
bool read_range(const char *text, uint64_t *first, uint64_t *last);

/* Prints the problem and the command's usage. */
ExitStatus call_refuse(const Call *call, const char *format, ...) BT_PRINTF(2, 3);

/* --- Printing. Control codes in the text are replaced, so that none reaches the terminal. */
void print_line(FILE *stream, const char *format, ...) BT_PRINTF(2, 3);
/* Prints and frees the text, which must not contain control codes. */
void print_owned(char *safe_lines);
/* Prints the diagnostics to standard error, and destroys them. */
void print_diagnostics(BtDiagnostics *diagnostics);
/* Prints "WHERE: error: no WHAT ...; did you mean ...?", and returns EXIT_BAD_INPUT. */
ExitStatus print_unknown(const char *where, const char *what, const BtSuggestion *suggestion);

/* Prints the JSON on one line, and releases it. */
void print_json(BtText *json);

#endif
