/* What the panels draw: a game, and how the user is looking at it. The simulation sees none of it.
 */
#ifndef GAME_UI_PANELS_VIEW_H
#define GAME_UI_PANELS_VIEW_H

#include "game/debugger/game_source.h"
#include "game/debugger/inquiry.h"
#include "game/session/controls.h"
#include "game/session/game.h"
#include "game/ui/debugger/ui_state.h"
#include "game/ui/panels/animations.h"
#include "game/ui/panels/heat_map.h"
#include "game/ui/panels/layers.h"

typedef struct {
    const Ui *ui;
    Game *game;
    Controls controls;
    bool shows_its_view;
    Layer layer;

    Animations animations;
    Rerun rerun;

    Camera camera; // where the map was last drawn
} View;

static inline World *view_world(const View *view)
{
    return game_world(view->game);
}

/* The chosen creature, or NULL. */
static inline Actor *view_chosen(const View *view)
{
    return actor_to_study(view_world(view), view->game->timeline->focus);
}

/* Drops the animations that are showing, and listens to the game's timeline for new ones. */
void view_watch_game(View *view);

/* --- Which creature is chosen, and what is shown about it. */

/* Fills `nearest` with up to `room` of the creatures that the player sees. Returns how many. */
int view_nearest_creatures(const View *view, const Actor **nearest, int room);

/* Whether the cursor is looking at a cell, or at somebody other than the chosen creature, while the
 * overlay is on. */
bool view_is_pointing(const View *view);

/* The current question about the chosen creature, which must exist. */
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
