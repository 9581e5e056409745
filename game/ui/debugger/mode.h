/* A mode receives the keyboard input until Esc ends it. A screen is a mode that is drawn instead of
 * the game, and that other modes return to. */
#ifndef GAME_UI_DEBUGGER_MODE_H
#define GAME_UI_DEBUGGER_MODE_H

#include "game/ui/term/canvas.h"

typedef struct Ui Ui;

typedef struct {
    void (*press)(Ui *ui, int key);
    void (*draw)(Ui *ui, Box screen); // optional: draws over the game
    const char *keys;                 // the key help for the bottom line
    bool survives_reloads; // it holds no pointer to an old tree, so those may be freed while it is
                           // open
    int64_t (*beat)(
        Ui *ui); // optional: a timer, which returns the microseconds until its next call
    void (*paste)(Ui *ui, const char *text); // optional
                                             // For a screen. Each is optional.
    void (*click)(Ui *ui, int x, int y, bool is_release);
    void (*leave)(Ui *ui); // called on Esc, if that does not simply return to the game
} Mode;

#endif
