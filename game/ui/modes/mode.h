/* A mode takes the keys for a while. Esc ends any of them. */
#ifndef GAME_UI_MODES_MODE_H
#define GAME_UI_MODES_MODE_H

#include "game/ui/term/canvas.h"

typedef struct Ui Ui;

typedef struct {
    void (*press)(Ui *ui, int key);
    void (*draw)(Ui *ui, Box screen);        // optional: over the game
    const char *keys;                        // for the bottom line
    int64_t (*beat)(Ui *ui);                 // optional: gives the microseconds until the next
    void (*paste)(Ui *ui, const char *text); // optional
} Mode;

#endif
