/* Decodes the terminal's input into keys, clicks and pastes. Any other sequence is discarded whole,
 * so that no part of it is taken for a command. */
#ifndef GAME_UI_TERM_KEYBOARD_H
#define GAME_UI_TERM_KEYBOARD_H

#include "game/ui/term/terminal.h"

/* Call it after curses has started. */
void keyboard_start(void);
/* Returns TERMINAL_IDLE if nothing that it knows came in that time. */
TerminalEvent keyboard_read(int milliseconds);

#endif
