/* The overlay is a column of panels about one creature. overlay.c lists the panels, and divides the
 * rows among them. */
#ifndef GAME_UI_DEBUGGER_PANEL_H
#define GAME_UI_DEBUGGER_PANEL_H

#include "game/ui/debugger/ui_state.h"

typedef struct {
    const Ui *ui;
    BtAgent agent; // always has a trace, which may be blank

    bool is_roomy; // the overlay is tall
} Subject;

typedef struct {
    int (*least_rows)(const Subject *subject);
    /* Optional: how many rows the panel uses when it is offered `most` rows. */
    int (*rows_taken)(const Subject *subject, int most);
    void (*draw)(const Subject *subject, Box box);
} Panel;

extern const Panel tree_panel, board_panel, source_panel, history_panel;

// board_panel.c
typedef BT_LIST(BtKey) Keys;
/* The keys to show, most relevant first. */
Keys board_keys(const BtAgent *agent);

#endif
