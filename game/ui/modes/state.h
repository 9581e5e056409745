/* The game screen's state. Every mode may use `view`; each other field has one owning file. */
#ifndef GAME_UI_MODES_STATE_H
#define GAME_UI_MODES_STATE_H

#include "game/ui/modes/editing.h"
#include "game/ui/modes/modes.h"
#include "game/ui/panels/view.h"

struct Play {
    View view;
    GameSource source;
    Editing editing;
    int footer_height; // the footer's height in the last frame, if time was running; otherwise 0
    Limits limits;     // the safety limits, such as on spawns, that the user has been warned of

    bool has_told_of_gap; // the user knows that some turns cannot be shown
    Guide guide;
    Leaving leaving;
    Menu menu;
    Page page;
    Running running;
    Sandbox sandbox;
    Title title;
};

static inline Game *ui_game(const Ui *ui)
{
    return ui->play->view.game;
}

static inline World *ui_world(const Ui *ui)
{
    return view_world(&ui->play->view);
}

static inline void ui_choose_actor(Ui *ui, const Actor *actor)
{
    ui_choose(ui, actor ? actor->id : 0);
}

static inline Actor *ui_chosen(const Ui *ui)
{
    return view_chosen(&ui->play->view);
}

#endif
