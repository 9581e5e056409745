/* Which creature is under study. */
#ifndef GAME_UI_PANELS_SELECTION_H
#define GAME_UI_PANELS_SELECTION_H

#include "game/ui/panels/view.h"

/* NULL if there is none. */
Actor *view_chosen(const View *view);
void view_choose(View *view, const Actor *actor);
/* Picks the nearest creature in view if the chosen one is gone. */
void view_keep_choice(View *view);
/* Turns the overlay on. Gives false, having said so, if there is nobody to study. */
bool view_study_somebody(View *view);
void view_choose_next(View *view, int way);
/* Fills `nearest` with up to `room` of the creatures that the player sees. Gives how many. */
int view_nearest_creatures(const View *view, const Actor **nearest, int room);

#endif
