/* All that the screen remembers. Every mode may use the view; the rest belongs to one file each. */
#ifndef GAME_UI_MODES_STATE_H
#define GAME_UI_MODES_STATE_H

#include "game/ui/modes/dialog.h"
#include "game/ui/modes/editing.h"
#include "game/ui/modes/guide.h"
#include "game/ui/modes/leaving.h"
#include "game/ui/modes/menu.h"
#include "game/ui/modes/pages.h"
#include "game/ui/modes/running.h"
#include "game/ui/modes/sandbox.h"
#include "game/ui/panels/selection.h"
#include "game/ui/modes/facts.h"

struct Ui {
    View view;
    const Mode *mode; // NULL while playing

    Dialog dialog;
    Editing editing;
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
