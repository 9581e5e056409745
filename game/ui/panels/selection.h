/* Which creature is chosen, and what is shown about it. */
#ifndef GAME_UI_PANELS_SELECTION_H
#define GAME_UI_PANELS_SELECTION_H

#include "game/debugger/inquiry.h"
#include "game/ui/panels/heat_map.h"
#include "game/ui/panels/view.h"

/* Fills `nearest` with up to `room` of the creatures that the player sees. Returns how many. */
int view_nearest_creatures(const View *view, const Actor **nearest, int room);

/* Whether the cursor is looking at a cell, or at somebody other than the chosen creature, while the
 * overlay is on. */
bool view_is_pointing(const View *view);

/* What is being asked of the chosen creature, of which there must be one. */
Question view_question(const View *view);

/* The layer to draw. Asking about a pick shows its scores, whatever layer was chosen. */
Layer view_layer(const View *view);
/* Moves on to the next layer that the chosen creature has. */
void view_next_layer(View *view);
/* The scores of the pick being asked about, or else of the chosen creature's latest pick. Caller
 * releases. */
HeatMap view_heat_map(const View *view);
/* While scores are shown, describes a cell's score (caller frees). NULL if it was not a
 * candidate. */
char *view_candidate_text(const View *view, Cell cell);

#endif
