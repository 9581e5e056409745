/* What each key does on the screen. */
#ifndef GAME_UI_MODES_PLAYING_H
#define GAME_UI_MODES_PLAYING_H

#include "game/ui/debugger/mode.h"
#include "game/ui/term/terminal.h"

#include <bestiary/tree.h>

/* Hands a key, a click or a paste to the mode in force. */
void ui_press(Ui *ui, TerminalEvent event);
/* Does what the key does while playing. */
void ui_play_key(Ui *ui, int key);
/* For a key that is about the chosen creature, or its node or key. Returns false for any other. */
bool ui_press_on_creature(Ui *ui, int key, BtNodeId node, BtKey board_key);

#endif
