/* The branches that a creature has taken lately. */
#include "game/narration/explain.h"
#include "game/ui/panels/inks.h"
#include "game/ui/panels/panel.h"
#include "game/ui/term/pen.h"

#include <string.h>

/* "patrol x11, investigate x3", with as many of the latest runs as fit. */
static void draw_runs(const ActorHistory *history, Box box)
{
    Pen pen = pen_at(box, 0);
    char *trouble = spot_trouble(history);
    if (trouble)
        pen_write(&pen, BOLD(INK_RED), "! %s ", trouble);
    free(trouble);
    for (int age = 0; actor_history_recent(history, age);) {
        const char *branch = actor_history_recent(history, age)->branch;
        const int first = age;
        while (actor_history_recent(history, age) &&
               strcmp(actor_history_recent(history, age)->branch, branch) == 0)
            age++;
        const int end_before = pen.end;
        pen_write_right(&pen, INKED(branch_ink(branch)), "%s x%d%s", branch, age - first,
                        first > 0 ? "," : "");
        if (pen.end == end_before)
            return;
    }
}

/* A letter for each go, in the title's rule. */
static void draw_strip(const ActorHistory *history, Box box)
{
    draw_rule(box, 0, "lately");
    const int room = box.width - (int)strlen("- lately -");
    for (int age = 0; age < room && actor_history_recent(history, age); age++) {
        const char *branch = actor_history_recent(history, age)->branch;
        draw_glyph(box.x + box.width - 1 - age, box.y, INKED(branch_ink(branch)), branch);
    }
}

static int least_rows(BT_UNUSED const Subject *subject)
{
    return 2;
}

static void draw(const Subject *subject, Box box)
{
    draw_strip(subject->history, box_take_top(&box, 1));
    draw_runs(subject->history, box);
}

const Panel history_panel = {.least_rows = least_rows, .draw = draw};
