/* The man page and bash's completion, from the tables of commands and options. */
#ifndef GAME_CLI_MANUAL_H
#define GAME_CLI_MANUAL_H

#include "game/cli/call.h"

void print_man_page(const CliCommand *const *commands);
void print_bash_completion(const CliCommand *const *commands);

#endif
