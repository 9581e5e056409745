/* Taking over the terminal, reading keys, and giving it back whatever happens. */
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
    int x, y;           // of a click
    char *pasted;       // pasted text instead of a key; caller frees
    bool may_be_escape; // an Alt+key was ignored, which may really have been Esc and a key
} TerminalEvent;

typedef struct Terminal Terminal;

/* On failure, returns NULL and sets `problem` to a message for the user (caller frees). */
Terminal *terminal_open(char **problem);
void terminal_close(Terminal *terminal);
TerminalEvent terminal_wait(int milliseconds);
/* Whether Esc has been pressed. If so, earlier input is dropped; if not, it is kept for
 * terminal_wait. */
bool terminal_take_escape(void);
/* Hands the terminal to another program, and takes it back. Returns its exit status, or -1 if it
 * could not be started. No shell is involved. */
int terminal_run(char *const *arguments);

int64_t clock_microseconds(void);

/* --- Decodes the terminal's input into keys, clicks and pastes. Any other sequence is discarded
 * whole, so that no part of it is taken for a command. */

/* Call it after curses has started. */
void keyboard_start(void);
/* Returns TERMINAL_IDLE if no key, click or paste came in that time. */
TerminalEvent keyboard_read(int milliseconds);

#endif
