#ifndef GAME_CLI_DISPATCH_H
#define GAME_CLI_DISPATCH_H

#include "game/cli/call.h"

/* Runs a whole command line. `commands` ends with NULL; its first runs when none is named. */
ExitStatus dispatch_command_line(const CliCommand *const *commands, int argc, char **argv);

#endif
