#include "game/cli/commands.h"

#include <locale.h>

/* The first command runs when none is named. */
static const CliCommand *const commands[] = {
    &command_play, &command_run,       &command_why,   &command_dry_run, &command_check,
    &command_test, &command_compare,   &command_trial, &command_find,    &command_view,
    &command_edit, &command_graph,     &command_nodes, &command_schema,  &command_lsp,
    &command_init, &command_reference, NULL,
};

int main(int argc, char **argv)
{
    // Set only LC_CTYPE. With LC_ALL, some locales would read 0.25 as 0.
    setlocale(LC_CTYPE, "");
    return (int)dispatch_command_line(commands, argc, argv);
}
