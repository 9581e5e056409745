#ifndef GAME_CLI_OUTPUT_H
#define GAME_CLI_OUTPUT_H

#include "ai/base/suggest.h"
#include "game/cli/call.h"

// All of these replace control codes in their output.
void print_line(FILE *stream, const char *format, ...) BT_PRINTF(2, 3);
/* Prints lines that have been made safe already, and frees them. */
void print_owned(char *safe_lines);
/* Prints them to standard error, and destroys them. */
void print_diagnostics(BtDiagnostics *diagnostics);
/* Prints "WHERE: error: no WHAT ...; did you mean ...?", and returns EXIT_BAD_INPUT. */
ExitStatus print_unknown(const char *where, const char *what, const BtSuggestion *suggestion);

/* Prints it on one line, and releases it. */
void print_json(BtText *json);

#endif
