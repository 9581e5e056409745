/* What the panels draw: a game, and how the user is looking at it. The simulation sees none of it.
 */
#ifndef GAME_UI_PANELS_VIEW_H
#define GAME_UI_PANELS_VIEW_H

#include "game/session/controls.h"
#include "game/session/game.h"
#include "game/ui/panels/animations.h"
#include "game/ui/panels/layers.h"

typedef struct {
    Game *game;
    Controls controls;

    bool shows_overlay;
    bool is_unfolded;
    bool shows_its_view;
    Layer layer;

    // What `why` is asked about: a node, a key, or with neither the latest deed.
    bool is_asking;
    BtNodeId asked_node;
    BtKey asked_key;

    Animations animations;
    Rerun rerun;
    BtText notice; // until the next key
    Ink notice_ink;

    Camera camera; // where the map was last drawn
} View;

static inline World *view_world(const View *view)
{
    return game_world(view->game);
}

/* Drops the effects that are showing, and listens to the game's timeline for new ones. */
void view_watch_game(View *view);
void view_notify(View *view, Ink ink, const char *format, ...) BT_PRINTF(3, 4);

#endif
