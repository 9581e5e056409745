/* Pages that cover the game: help, the message history, and any text. */
#ifndef GAME_UI_MODES_PAGES_H
#define GAME_UI_MODES_PAGES_H

#include "game/ui/debugger/mode.h"

typedef struct {
    BtText text;
    int scroll;
} Page;

void open_help_page(Ui *ui);
void open_log_page(Ui *ui);
/* Returns the page's text, empty, to fill in. */
BtText *open_text_page(Ui *ui);

#endif
