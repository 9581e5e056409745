/* The History panel: the branches that a creature took recently. */
#include "game/ui/debugger/node_look.h"
#include "game/ui/debugger/panel.h"
#include "game/ui/term/pen.h"

#include <string.h>

static int run_length(const RecentBranches *recent, int age)
{
    int length = 1;
    while (age + length < recent->count &&
           strcmp(recent->names[age + length], recent->names[age]) == 0)
        length++;
    return length;
}

/* Draws a bar for each stretch of time spent in one branch, with the latest on the right. A bar has
 * a column for each chance that the creature had to act, or more if its label needs them. */
static void draw_bars(const RecentBranches *recent, Pen pen)
{
    for (int age = 0, bar = 0; age < recent->count; age += run_length(recent, age), bar++) {
        const char *branch = recent->names[age];
        const int length = run_length(recent, age);
        char *label = length > 1 ? bt_format(" %s %d%s ", branch, length,
                                             age + length == MAX_RECENT_BRANCHES ? "+" : "")
                                 : bt_format(" %s ", branch);
        const int room = pen.end - pen.x;
        const int width = bt_min(bt_max(text_width(label), bt_min(length, room * 2 / 3)), room);
        const Style style = {bar == 0 ? INK_GREEN : INK_GRAY, bar == 0 ? PAPER_PLAIN : PAPER_WALL,
                             .is_reversed = bar == 0 || !canvas_is_rich()};
        const bool fits = text_width(label) <= room || bar == 0;
        if (fits) {
            draw_fill((Box){pen.end - width, pen.y, width, 1}, style);
            pen_write_or_cut(&(Pen){pen.end - width, pen.y, pen.end}, style, label);
        }
        pen.end = fits ? pen.end - width - 1 : pen.x;
        free(label);
    }
}

static int least_rows(const Subject *subject)
{
    DebugSource *source = subject->ui->source;
    char *trouble = source->recent_branches(source, source->chosen(source)).trouble;
    const int rows = trouble ? 2 : 1;
    free(trouble);
    return rows;
}

static void draw(const Subject *subject, Box box)
{
    DebugSource *source = subject->ui->source;
    const RecentBranches recent = source->recent_branches(source, source->chosen(source));
    Pen pen = pen_at(box, 0);
    pen_write(&pen, BOLD(INK_GRAY), "History ");
    draw_bars(&recent, pen);
    pen = pen_at(box, 1);
    if (recent.trouble)
        pen_write(&pen, BOLD(INK_RED), "! %s", recent.trouble);
    free(recent.trouble);
}

const Panel history_panel = {.least_rows = least_rows, .draw = draw};
