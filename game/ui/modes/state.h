/* All that the screen remembers. Every mode may use the view; the rest belongs to one file each. */
#ifndef GAME_UI_MODES_STATE_H
#define GAME_UI_MODES_STATE_H

#include "game/ui/modes/diagram.h"
#include "game/ui/modes/dialog.h"
#include "game/ui/modes/editing.h"
#include "game/ui/modes/facts.h"
#include "game/ui/modes/guide.h"
#include "game/ui/modes/leaving.h"
#include "game/ui/modes/menu.h"
#include "game/ui/modes/node_form.h"
#include "game/ui/modes/pages.h"
#include "game/ui/modes/running.h"
#include "game/ui/modes/sandbox.h"
#include "game/ui/modes/timeline_view.h"
#include "game/ui/modes/tree_editing.h"
#include "game/ui/panels/selection.h"

struct Ui {
    View view;
    const Mode *screen; // NULL for the map
    const Mode *mode;   // NULL while the screen itself has the keys
    TimelineView timeline_view;
    Diagram diagram;
    Dialog dialog;
    FormDialog form;
    NodeForm node_form;
    TreeEditing tree_editing;
    Editing editing;
    Limits limits; // that the user has been told of
    FactPages facts;
    Guide guide;
    Leaving leaving;
    Menu menu;
    Page page;
    Running running;
    Sandbox sandbox;
};

static inline World *ui_world(const Ui *ui)
{
    return view_world(&ui->view);
}

static inline Actor *ui_chosen(const Ui *ui)
{
    return view_chosen(&ui->view);
}

#endif
