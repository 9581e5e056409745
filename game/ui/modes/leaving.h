/* Saving the game in play, and leaving it without losing it. */
#ifndef GAME_UI_MODES_LEAVING_H
#define GAME_UI_MODES_LEAVING_H

#include "game/session/game.h"
#include "game/ui/debugger/mode.h"

typedef struct {
    bool has_quit;
    int unsaveable_revision; // the timeline's revision when saving on leaving failed; or 0
    BtText farewell;         // printed after the terminal is restored
} Leaving;

void ui_save(Ui *ui);
/* Saves the game in play. Returns whether it is safe; the farewell says where, or why not. */
bool ui_keep_game(Ui *ui);
/* Saves before leaving the game. If that fails it warns the user and returns false; a second try
 * returns true. */
bool ui_may_leave_game(Ui *ui);
/* Takes ownership of `game`, in place of the one in play. */
void ui_switch_game(Ui *ui, Game *game);
void ui_ask_to_quit(Ui *ui);

#endif
