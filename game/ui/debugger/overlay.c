/* The overlay beside the map, which has the panels about the chosen creature. */
#include "game/ui/debugger/ui_state.h"

#include "game/ui/debugger/node_look.h"
#include "game/ui/debugger/panel.h"
#include "game/ui/term/pen.h"

enum {
    ROOMY_HEIGHT = 22,
};

/* The panels, from top to bottom. Each gets its minimum rows, and spare rows go to the first panel
 * that can use them. */
static const Panel *const panels[] = {&tree_panel, &board_panel, &source_panel, &history_panel};

static void draw_panels(const Subject *subject, Box box)
{
    const int gap = subject->is_roomy ? 1 : 0;
    int spare = box.height - gap * BT_COUNT(panels);
    for (int i = 0; i < BT_COUNT(panels); i++)
        spare -= panels[i]->least_rows(subject);
    for (int i = 0; i < BT_COUNT(panels); i++) {
        const Panel *panel = panels[i];
        const int least = panel->least_rows(subject);
        const int rows = panel->rows_taken ? panel->rows_taken(subject, least + spare) : least;
        spare -= rows - least;
        box_take_top(&box, gap);
        if (rows > 0)
            panel->draw(subject, box_take_top(&box, rows));
    }
}

void draw_overlay(const Ui *ui, Box box)
{
    box.width--;
    Subject subject = {ui, ui_agent(ui), .is_roomy = box.height >= ROOMY_HEIGHT};
    if (!subject.agent.tree) {
        draw_wrapped(box, 0, INKED(INK_GRAY), ui->host->why_nobody(ui));
        return;
    }
    ui->host->draw_heading(ui, box_take_top(&box, 1));

    BtTrace *blank = subject.agent.trace ? NULL : bt_trace_create(subject.agent.tree);
    subject.agent.trace = blank ? blank : subject.agent.trace;
    draw_panels(&subject, box);
    bt_trace_destroy(blank);
}
