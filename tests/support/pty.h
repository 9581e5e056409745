/* The real program in a pseudo-terminal, with an emulator to read its screen. */
#ifndef TESTS_SUPPORT_PTY_H
#define TESTS_SUPPORT_PTY_H

#include "ai/base/text.h"

#include <sys/types.h>
#include <vterm.h>

/* Keys, as the terminal sends them. */
#define UP "\033OA"
#define DOWN "\033OB"
#define RIGHT "\033OC"
#define LEFT "\033OD"
#define SHIFT_RIGHT "\033[1;2C"
#define CLEAR "\025"
#define REDO "\022"

typedef struct {
    pid_t child; // 0 once it has ended
    int status;  // then: its exit status, or minus the signal
    int master;
    VTerm *emulator;
    BtText output; // every byte so far
} Pty;

/* Starts it at 80x24. `settings` are NAME=VALUE, and may be NULL. Any earlier one is ended.
 * PROGRAM=PATH starts another program instead, which finds the game in $BESTIARY. */
#define PLAY(settings, ...) pty_start((settings), (const char *const[]){__VA_ARGS__, NULL})
#define SETTINGS(...) ((const char *const[]){__VA_ARGS__, NULL})
Pty *pty_start(const char *const *settings, const char *const *arguments);
int pty_clean_up(void **state);

void pty_send(Pty *pty, const char *keys);
void pty_resize(Pty *pty, int columns, int rows);
void pty_hang_up(Pty *pty);
/* Takes in what the program has written, waiting up to that long for the first of it. */
void pty_pump(Pty *pty, int milliseconds);
const char *pty_screen(const Pty *pty);

/* Where the text first stands on the screen. It waits for the text to show. */
VTermPos pty_find(Pty *pty, const char *text);

typedef enum {
    MOUSE_DOWN = 0,
    MOUSE_UP = 3,
    MOUSE_DRAG = 32,
    MOUSE_WHEEL_UP = 64,
    MOUSE_WHEEL_DOWN = 65,
} MouseEvent;

/* Sends the event at the place that many columns to the right of `place`. */
void pty_mouse(Pty *pty, MouseEvent event, VTermPos place, int columns_on);
void pty_click(Pty *pty, const char *text, int columns_on);

/* Each waits, for a generous time, and fails the test with the screen if it must give up. */
void pty_expect(Pty *pty, const char *text);
/* Sends the keys, and then expects the text. */
void pty_press(Pty *pty, const char *keys, const char *text);
void pty_expect_gone(Pty *pty, const char *text);
int pty_expect_exit(Pty *pty);

#endif
