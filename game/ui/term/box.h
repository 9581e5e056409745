/* Rectangles of the screen, in cells. */
#ifndef GAME_UI_TERM_BOX_H
#define GAME_UI_TERM_BOX_H

#include <stdbool.h>

typedef struct {
    int x, y, width, height;
} Box;

/* Each function cuts up to `height` or `width` off one side of `box`, and returns the piece. */
Box box_take_top(Box *box, int height);
Box box_take_bottom(Box *box, int height);
Box box_take_right(Box *box, int width);
bool boxes_overlap(Box a, Box b);
bool box_contains(Box box, int x, int y);
/* Returns the box with a margin taken off the left and the right. */
Box box_inset(Box box, int margin);
Box box_centred(Box box, int width, int height);

#endif
