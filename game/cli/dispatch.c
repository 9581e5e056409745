#include "game/cli/commands.h"

#include "game/cli/call.h"
#include "game/cli/opening.h"
#include "game/content/meter.h"

#include <cJSON.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void print_help(const CliCommand *const *commands)
{
    puts("Bestiary: a roguelike sandbox for seeing, understanding and changing game AI.\n\n"
         "Usage: bestiary               open the title screen\n"
         "       bestiary COMMAND ...\n"
         "       bestiary --help | --version\n\nCommands:");
    for (int i = 0; commands[i]; i++)
        printf("  %-9s %s\n", commands[i]->name, commands[i]->summary);
    puts("\n\"bestiary COMMAND --help\" lists a command's options. In the game, ? lists the keys.\n"
         "Exit status: 0; 1 for bad input or a failed test; 2 for a wrong call.");
}

static void print_command_help(const CliCommand *command)
{
    printf("Usage: bestiary %s %s\n\n%s\n", command->name, command->usage, command->summary);
    if (command->options)
        puts("\nOptions:");
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const OptionInfo *info = &option_info[option];
        if (!(command->options & WITH(option)))
            continue;
        const int width = printf("  --%s %s", info->name, info->value ? info->value : "");
        printf("%*s%s\n", width < 22 ? 22 - width : 1, "", info->help);
    }
}

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static ExitStatus run_command(const CliCommand *const *commands, const CliCommand *command,
                              int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (is_help(argv[i])) {
            print_command_help(command);
            return EXIT_FINE;
        }
    }
    Notes notes = {0};
    Call call = {.all_commands = commands, .notes = &notes};
    meter_start(meter_paint_on_terminal);
    const ExitStatus status =
        call_parse(&call, command, argc, argv) ? command->run(&call) : EXIT_WRONG_CALL;
    fflush(stdout); // so that the notes come last
    notes_print(&notes);
    call_release(&call);
    return status;
}

static ExitStatus refuse_command(const CliCommand *const *commands, const char *name)
{
    BtSuggestion suggestion = bt_suggestion_for(name);
    for (int i = 0; commands[i]; i++)
        bt_suggestion_offer(&suggestion, commands[i]->name);
    if (has_ending(name, ".json") || name[0] == '-')
        print_line(
            stderr,
            "bestiary: a command comes first, as in \"bestiary play %s\"; see \"bestiary --help\"",
            name);
    else if (suggestion.best)
        print_line(stderr, "bestiary: no command \"%s\"; did you mean \"%s\"?", name,
                   suggestion.best);
    else
        print_line(stderr, "bestiary: no command \"%s\"; see \"bestiary --help\"", name);
    return EXIT_WRONG_CALL;
}

static bool is_option_of(const CliCommand *command, const char *word)
{
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const char *name = option_info[option].name;
        if ((command->options & WITH(option)) && strncmp(word, "--", 2) == 0 &&
            strncmp(word + 2, name, strlen(name)) == 0)
            return true;
    }
    return false;
}

static ExitStatus dispatch(const CliCommand *const *commands, int argc, char **argv)
{
    if (argc < 2 || is_option_of(commands[0], argv[1]))
        return run_command(commands, commands[0], argc, argv);
    if (is_help(argv[1]) || strcmp(argv[1], "help") == 0) {
        print_help(commands);
        return EXIT_FINE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("bestiary " BESTIARY_VERSION);
        return EXIT_FINE;
    }
    for (int i = 0; commands[i]; i++) {
        if (strcmp(argv[1], commands[i]->name) == 0)
            return run_command(commands, commands[i], argc - 1, argv + 1);
    }
    return refuse_command(commands, argv[1]);
}

/* Handles SIGABRT. The library aborts when it runs out of memory, and errno is then ENOMEM. */
static void explain_abort(int number)
{
    static const char message[] = "bestiary: out of memory\n";
    if (errno == ENOMEM) {
        BT_UNUSED const ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
        _exit(EXIT_BAD_INPUT);
    }
    signal(number, SIG_DFL);
    raise(number);
}

/* Aborts on failure, since cJSON would silently drop the value that it could not allocate. */
static void *allocate_for_json(size_t size)
{
    return bt_must_exist(malloc(size));
}

ExitStatus dispatch_command_line(const CliCommand *const *commands, int argc, char **argv)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_json, free});
    signal(SIGXFSZ, SIG_IGN); // makes exceeding the file size limit an ordinary write error
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = explain_abort}, NULL);
    const ExitStatus status = dispatch(commands, argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    print_line(stderr, "bestiary: the output could not be written");
    return EXIT_BAD_INPUT;
}
