/* The text at the foot of a screen. */
#ifndef GAME_UI_DEBUGGER_NOTICES_H
#define GAME_UI_DEBUGGER_NOTICES_H

#include "game/ui/debugger/mode.h"

/* Takes as many rows of the box as the text needs, up to `most`. It marks a text that was cut. */
void draw_paragraph(Box *box, bool at_bottom, int most, Style style, const char *text);
/* Takes rows from the bottom for the hint, which may be NULL, for an error in a file, and for the
 * notice. */
void draw_notices(const Ui *ui, Box *box, const char *hint);

#endif
