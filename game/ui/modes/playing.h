/* What each key does on the screen. */
#ifndef GAME_UI_MODES_PLAYING_H
#define GAME_UI_MODES_PLAYING_H

#include "game/ui/modes/mode.h"
#include "game/ui/term/terminal.h"

#include <bestiary/tree.h>

/* Hands a key, a click or a paste to the mode in force. */
void ui_press(Ui *ui, TerminalEvent event);
/* Does what the key does while playing. */
void ui_play_key(Ui *ui, int key);
void ui_leave_mode_for(Ui *ui, int key);
/* Carries out a key that is about the view, whatever the mode. Gives false for any other. */
bool ui_study(Ui *ui, int key);
/* The same for a key that works on a node or a key of the chosen creature; either may be none. */
bool ui_work_on(Ui *ui, int key, BtNodeId node, BtKey board_key);

#endif
