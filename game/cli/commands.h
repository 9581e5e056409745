/* The commands. main.c lists them. */
#ifndef GAME_CLI_COMMANDS_H
#define GAME_CLI_COMMANDS_H

#include "game/cli/call.h"

#include <bestiary/tools.h>

extern const CliCommand command_play, command_run, command_dry_run, command_check, command_test,
    command_why, command_compare, command_trial, command_find, command_graph, command_nodes,
    command_schema, command_init, command_reference, command_view, command_edit, command_lsp;

/* --- dispatch.c */
/* Runs a command line. `commands` ends with NULL, and the first command is the default. */
ExitStatus dispatch_command_line(const CliCommand *const *commands, int argc, char **argv);

/* --- manual.c */
void print_man_page(const CliCommand *const *commands);
void print_bash_completion(const CliCommand *const *commands);

#endif
