/* The overlay is a column of panels about one creature. overlay.c lists them, and shares out the
 * rows. */
#ifndef GAME_UI_PANELS_PANEL_H
#define GAME_UI_PANELS_PANEL_H

#include "game/ui/panels/view.h"

/* What a panel is drawn from. */
typedef struct {
    const View *view;
    const World *world;
    const Actor *actor;
    BtAgent agent;               // with a trace, though it may be a blank one
    const ActorHistory *history; // NULL if it has not been traced
    bool is_roomy;               // the overlay is tall
} Subject;

typedef struct {
    int (*least_rows)(const Subject *subject);
    /* Optional: how many it takes, when it may have up to `most`. */
    int (*rows_taken)(const Subject *subject, int most);
    void (*draw)(const Subject *subject, Box box);
} Panel;

extern const Panel heading_panel, tree_panel, board_panel, history_panel;

// board_panel.c
typedef BT_LIST(BtKey) Keys;
/* The keys worth a row, the most telling first. */
Keys board_keys(const BtAgent *agent);

#endif
