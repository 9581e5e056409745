#ifndef GAME_SHELL_DISPATCH_H
#define GAME_SHELL_DISPATCH_H

#include "game/shell/call.h"

/* Runs a whole command line. `commands` ends with NULL; its first runs when none is named. */
ExitStatus dispatch_command_line(const CliCommand *const *commands, int argc, char **argv);

#endif
