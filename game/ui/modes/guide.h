/* Guides the player: a lesson's hints, an arena's result, and the ending screen. */
#ifndef GAME_UI_MODES_GUIDE_H
#define GAME_UI_MODES_GUIDE_H

#include "game/tools/tutor.h"
#include "game/ui/debugger/mode.h"

typedef struct {
    Tutor tutor;
    bool has_shown_ending;
    bool has_conflict; // among the creatures of a map that is only watched
} Guide;

void guide_begin(Ui *ui);
/* Call it after anything has happened. `key` may be PRESS_NONE. */
void guide_follow(Ui *ui, int key);
/* Plays out the scene by which the lesson's repair is checked, in place of the game so far. */
void guide_show_check(Ui *ui);
/* Caller frees. NULL if this is no lesson. */
char *guide_hint(const Ui *ui);

#endif
