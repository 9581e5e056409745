/* The commands. main.c lists them. */
#ifndef GAME_CLI_COMMANDS_H
#define GAME_CLI_COMMANDS_H

#include "game/cli/call.h"

extern const CliCommand command_play, command_run, command_dry_run, command_check, command_test,
    command_why, command_compare, command_trial, command_graph, command_nodes, command_schema,
    command_init, command_reference;

#endif
