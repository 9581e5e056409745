/* What the files of the curses back end share. */
#ifndef GAME_UI_TERM_CURSES_BACK_END_H
#define GAME_UI_TERM_CURSES_BACK_END_H

#include "game/ui/term/terminal.h"

/* Runs another program in the terminal, without a shell, and then takes the terminal back. Returns
 * the program's exit status, or -1 if it could not be started. */
int terminal_run(char *const *arguments);

/* --- Decodes the terminal's input into keys, clicks and pastes. Any other sequence is discarded
 * whole, so that no part of it is taken for a command. */

/* Call this after curses has started. */
void keyboard_start(void);
/* Returns TERMINAL_IDLE if no key, click or paste came in that time. */
TerminalEvent keyboard_read(int milliseconds);

#endif
