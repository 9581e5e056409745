/* Takes over the terminal, reads keys, and restores the terminal however the program ends.
 *
 * This header and canvas.h are all that a port implements. curses/ is one back end, and game/web/
 * is the other. */
#ifndef GAME_UI_TERM_TERMINAL_H
#define GAME_UI_TERM_TERMINAL_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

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
/* Opens a file in a text editor. Returns NULL, or the editor's command if it could not be started.
 */
const char *terminal_edit(const char *path, int line);

/* Whether the user can run Bestiary's other commands and reach its files. In a browser, they
 * cannot. */
extern const bool terminal_has_shell;

static inline int64_t clock_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

#endif
