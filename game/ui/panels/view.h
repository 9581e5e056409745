/* What the panels draw: a game, and the user's view settings, which the simulation never sees. */
#ifndef GAME_UI_PANELS_VIEW_H
#define GAME_UI_PANELS_VIEW_H

#include "game/debugger/game_source.h"
#include "game/debugger/inquiry.h"
#include "game/grid/outline.h"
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
    bool shows_all; // show the whole level, seen or not, as while a map is being built
    Outline shape;  // what the sandbox's brush is about to draw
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
    return game_actor_to_study(view->game, view->game->timeline->focus);
}

/* Whether the map shows what the player cannot perceive. */
static inline bool view_reveals_all(const View *view)
{
    return view->shows_all || (view->ui->shows_overlay && !game_hides_unseen(view->game));
}

/* Drops the current animations, and listens to the game's timeline for events to animate. */
void view_watch_game(View *view);

/* --- Which creature is chosen, and what is shown about it. */

/* Fills `nearest` with up to `room` of the creatures that the player sees. Returns how many. */
int view_nearest_creatures(const View *view, const Actor **nearest, int room);

/* Whether the overlay is on, and the look cursor is on a cell other than the chosen creature's. */
bool view_is_pointing(const View *view);

/* The current question about the chosen creature, which must exist. */
Question view_question(const View *view);

/* The layer to draw. While the user asks about a `pick` node, this is always the scores layer. */
Layer view_layer(const View *view);

/* The table that LAYER_TABLE draws: the one that is asked about, or else the chosen creature's
 * first table with places in it. BT_NO_KEY if there is none. */
BtKey view_table(const View *view);
/* Moves on to the next layer that the chosen creature has. */
void view_next_layer(View *view);
/* The scores of the `pick` node that the user is asking about, or else of the chosen creature's
 * latest `pick`. The caller releases the map. */
HeatMap view_heat_map(const View *view);
/* Describes a cell's score (caller frees). Returns NULL if scores are not shown, or if the cell was
 * not a candidate. */
char *view_candidate_text(const View *view, Cell cell);

#endif
