/* Saving the game in play, and leaving it without losing it. */
#ifndef GAME_UI_MODES_LEAVING_H
#define GAME_UI_MODES_LEAVING_H

#include "game/session/game.h"
#include "game/ui/debugger/mode.h"

typedef struct {
    bool has_quit;
    int unsaveable_revision; // the timeline's, when the game could not be saved on leaving; or 0
    BtText farewell;         // for the shell, once the game is left
} Leaving;

void ui_save(Ui *ui);
/* Saves the game in play. Returns whether it is safe; the farewell says where, or why not. */
bool ui_keep_game(Ui *ui);
/* The same for a user who is still there. If it fails, it says so and returns false; but true when
 * it is asked again, since the user then knows. */
bool ui_may_leave_game(Ui *ui);
/* Takes ownership of `game`, in place of the one in play. */
void ui_switch_game(Ui *ui, Game *game);
void ui_ask_to_quit(Ui *ui);

#endif
