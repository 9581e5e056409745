/* A mode receives the keyboard input until Esc ends the mode. A screen is a mode that is drawn
 * instead of the game. Other modes may open on top of a screen. */
#ifndef GAME_UI_DEBUGGER_MODE_H
#define GAME_UI_DEBUGGER_MODE_H

#include "game/ui/term/canvas.h"
#include "game/ui/term/press.h"

typedef struct Ui Ui;

typedef struct {
    void (*press)(Ui *ui, int key);
    void (*draw)(Ui *ui, Box screen); // optional: draws over the game
    const char *keys;                 // the key help for the bottom line
    /* The mode holds no pointer to an old tree, so old trees may be freed while it is open. */
    bool survives_reloads;
    /* Optional: a timer, which returns the microseconds until its next call. */
    int64_t (*beat)(Ui *ui);
    void (*paste)(Ui *ui, const char *text); // optional
    /* Optional: `press` is PRESS_CLICK, PRESS_DRAG or PRESS_RELEASE. */
    void (*mouse)(Ui *ui, int x, int y, Press press);
    void (*leave)(Ui *ui); // optional: called on Esc instead of returning to the game
} Mode;

#endif
