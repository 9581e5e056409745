#include "game/shell/cli.h"

#include "ai/base/suggest.h"

#include <cJSON.h>
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

const CliCommand *const cli_commands[] = {
    &command_play, &command_run,       &command_why,   &command_dry_run, &command_check,
    &command_test, &command_trial,     &command_graph, &command_nodes,   &command_schema,
    &command_init, &command_reference, NULL,
};

static void print_help(void)
{
    puts("Bestiary: a roguelike sandbox for seeing, understanding and changing game AI.\n\n"
         "Usage: bestiary               play the first lesson\n"
         "       bestiary COMMAND ...\n"
         "       bestiary --help | --version\n\nCommands:");
    for (int i = 0; cli_commands[i]; i++)
        printf("  %-9s %s\n", cli_commands[i]->name, cli_commands[i]->summary);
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

static ExitStatus run_command(const CliCommand *command, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (is_help(argv[i])) {
            print_command_help(command);
            return EXIT_FINE;
        }
    }
    Call call = {0};
    const ExitStatus status =
        call_parse(&call, command, argc, argv) ? command->run(&call) : EXIT_WRONG_CALL;
    call_release(&call);
    return status;
}

static ExitStatus refuse_command(const char *name)
{
    BtSuggestion suggestion = bt_suggestion_for(name);
    for (int i = 0; cli_commands[i]; i++)
        bt_suggestion_offer(&suggestion, cli_commands[i]->name);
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

static bool is_play_option(const char *word)
{
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const char *name = option_info[option].name;
        if ((command_play.options & WITH(option)) && strncmp(word, "--", 2) == 0 &&
            strncmp(word + 2, name, strlen(name)) == 0)
            return true;
    }
    return false;
}

static ExitStatus dispatch(int argc, char **argv)
{
    if (argc < 2 || is_play_option(argv[1]))
        return run_command(&command_play, argc, argv);
    if (is_help(argv[1]) || strcmp(argv[1], "help") == 0) {
        print_help();
        return EXIT_FINE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("bestiary " BESTIARY_VERSION);
        return EXIT_FINE;
    }
    for (int i = 0; cli_commands[i]; i++) {
        if (strcmp(argv[1], cli_commands[i]->name) == 0)
            return run_command(cli_commands[i], argc - 1, argv + 1);
    }
    return refuse_command(argv[1]);
}

/* The library aborts when it gets no memory, and the failed call has left its mark in errno. */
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

/* cJSON would otherwise go on without the piece that it had no memory for. */
static void *allocate_for_json(size_t size)
{
    return bt_must_exist(malloc(size));
}

ExitStatus cli_main(int argc, char **argv)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_json, free});
    signal(SIGXFSZ, SIG_IGN); // a file past its size limit is then a failed write, like a full disk
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = explain_abort}, NULL);
    const ExitStatus status = dispatch(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    print_line(stderr, "bestiary: the output could not be written");
    return EXIT_BAD_INPUT;
}
