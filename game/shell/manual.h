/* The man page and bash's completion, from the tables of commands and options. */
#ifndef GAME_SHELL_MANUAL_H
#define GAME_SHELL_MANUAL_H

#include "game/shell/call.h"

void print_man_page(const CliCommand *const *commands);
void print_bash_completion(const CliCommand *const *commands);

#endif
