/* Takes over the terminal, reads keys, and restores the terminal however the program ends. */
#ifndef GAME_UI_TERM_TERMINAL_H
#define GAME_UI_TERM_TERMINAL_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    TERMINAL_IDLE,
    TERMINAL_KEY,
    TERMINAL_RESIZED,
    TERMINAL_GONE, // a hang-up, a signal to end, or the end of input
} TerminalEventKind;

typedef struct {
    TerminalEventKind kind;
    int key;            // a code point or a Press
    int x, y;           // the position of a click
    char *pasted;       // pasted text instead of a key; caller frees
    bool may_be_escape; // an Alt+key was ignored, which may really have been Esc and a key
} TerminalEvent;

typedef struct Terminal Terminal;

/* On failure, returns NULL and sets `problem` to a message for the user (caller frees). */
Terminal *terminal_open(char **problem);
void terminal_close(Terminal *terminal);
TerminalEvent terminal_wait(int milliseconds);
/* Whether Esc has been pressed. If so, the input before Esc is dropped. Otherwise the input is kept
 * for terminal_wait. */
bool terminal_take_escape(void);
/* Runs another program in the terminal, without a shell, and then takes the terminal back. Returns
 * the program's exit status, or -1 if it could not be started. */
int terminal_run(char *const *arguments);

int64_t clock_microseconds(void);

/* --- Decodes the terminal's input into keys, clicks and pastes. Any other sequence is discarded
 * whole, so that no part of it is taken for a command. */

/* Call this after curses has started. */
void keyboard_start(void);
/* Returns TERMINAL_IDLE if no key, click or paste came in that time. */
TerminalEvent keyboard_read(int milliseconds);

#endif
