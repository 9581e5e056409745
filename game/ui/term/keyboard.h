/* The terminal's bytes as keys, clicks and pastes. What is none of those is swallowed whole, so
 * that no part of it can pass for a command. */
#ifndef GAME_UI_TERM_KEYBOARD_H
#define GAME_UI_TERM_KEYBOARD_H

#include "game/ui/term/terminal.h"

/* Once curses has started. */
void keyboard_start(void);
/* Returns TERMINAL_IDLE if nothing that it knows came in that time. */
TerminalEvent keyboard_read(int milliseconds);

#endif
