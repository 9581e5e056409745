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
    char *pasted;       // in place of a key; to free
    bool may_be_escape; // Alt and a key were ignored, or Esc and a key that were read together
} TerminalEvent;

typedef struct Terminal Terminal;

/* Returns NULL, and a `problem` that names the cause and the cure (caller frees). */
Terminal *terminal_open(char **problem);
void terminal_close(Terminal *terminal);
TerminalEvent terminal_wait(int milliseconds);
/* Whether Esc has been pressed. If so, what was typed before it is dropped; if not, that waits for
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
/* Returns TERMINAL_IDLE if nothing that it knows came in that time. */
TerminalEvent keyboard_read(int milliseconds);

#endif
