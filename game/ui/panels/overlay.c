#include "game/ui/panels/overlay.h"

#include "game/ui/panels/panel.h"
#include "game/ui/panels/selection.h"
#include "game/ui/term/pen.h"

enum {
    ROOMY_HEIGHT = 24,
};

/* From top to bottom. Each gets its least rows, and the spare ones go to the first that take them.
 */
static const Panel *const panels[] = {&heading_panel, &tree_panel, &board_panel, &history_panel};

static void draw_panels(const Subject *subject, Box box)
{
    int spare = box.height;
    for (int i = 0; i < BT_COUNT(panels); i++)
        spare -= panels[i]->least_rows(subject);
    for (int i = 0; i < BT_COUNT(panels); i++) {
        const Panel *panel = panels[i];
        const int least = panel->least_rows(subject);
        const int rows = panel->rows_taken ? panel->rows_taken(subject, least + spare) : least;
        spare -= rows - least;
        panel->draw(subject, box_take_top(&box, rows));
    }
}

void draw_overlay(const View *view, Box box)
{
    box.width--;
    World *world = view_world(view);
    Actor *actor = view_chosen(view);
    if (!actor) {
        draw_wrapped(box, 0, INKED(INK_FAINT), "There is no creature to study.");
        return;
    }
    const ActorHistory *history = game_history(view->game, actor);
    BtTrace *trace = history ? history->trace : NULL;
    BtTrace *blank = trace ? NULL : bt_trace_create(species_of(world, actor)->tree);
    const BtAgent agent = AGENT_OF(world, actor, trace ? trace : blank);
    draw_panels(&(Subject){view, world, actor, agent, history, box.height >= ROOMY_HEIGHT}, box);
    bt_trace_destroy(blank);
}
