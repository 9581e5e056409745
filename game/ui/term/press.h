/* The keys that a terminal can send. */
#ifndef GAME_UI_TERM_PRESS_H
#define GAME_UI_TERM_PRESS_H

#include "game/grid/grid.h"

/* A key is a Unicode code point, or one of these. */
typedef enum {
    PRESS_NONE = 0,
    PRESS_BACKSPACE = '\b',
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_CONTROL_U = 21,
    PRESS_CONTROL_W = 23,
    PRESS_ESCAPE = 27,
    PRESS_ARROW = 0x110000, // add a Direction to get one arrow key
    PRESS_SHIFTED_ARROW = PRESS_ARROW + DIRECTION_COUNT,
    PRESS_BACK_TAB = PRESS_SHIFTED_ARROW + DIRECTION_COUNT,
    PRESS_DELETE,
    PRESS_WHEEL_UP,
    PRESS_WHEEL_DOWN,
    PRESS_CLICK,
    PRESS_DRAG,    // the mouse moved with its button down
    PRESS_RELEASE, // the mouse button was released
} Press;

#endif
