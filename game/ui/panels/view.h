/* What the panels draw: a game, and how the user is looking at it. The simulation sees none of it.
 */
#ifndef GAME_UI_PANELS_VIEW_H
#define GAME_UI_PANELS_VIEW_H

#include "game/debugger/game_source.h"
#include "game/session/controls.h"
#include "game/session/game.h"
#include "game/ui/debugger/ui_state.h"
#include "game/ui/panels/animations.h"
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

/* The creature under study, or NULL. */
static inline Actor *view_chosen(const View *view)
{
    return actor_to_study(view_world(view), view->game->timeline->focus);
}

/* Drops the animations that are showing, and listens to the game's timeline for new ones. */
void view_watch_game(View *view);

#endif
