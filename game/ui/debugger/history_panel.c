/* The History panel: the branches that a creature took recently. */
#include "game/ui/debugger/node_look.h"
#include "game/ui/debugger/panel.h"
#include "game/ui/term/pen.h"

#include <limits.h>
#include <string.h>

/* Draws the latest branches with their counts, as many as fit: "patrol x11, investigate x3". */
static void draw_runs(const RecentBranches *recent, Box box)
{
    Pen pen = pen_at(box, 0);
    if (recent->trouble)
        pen_write(&pen, BOLD(INK_RED), "! %s ", recent->trouble);
    for (int age = 0; age < recent->count;) {
        const char *branch = recent->names[age];
        const int first = age;
        while (age < recent->count && strcmp(recent->names[age], branch) == 0)
            age++;
        const int end_before = pen.end;
        pen_write_right(&pen, INKED(branch_ink(branch)), "%s x%d%s", branch, age - first,
                        first > 0 ? "," : "");
        if (pen.end == end_before)
            return;
    }
}

/* A branch's letter is the first letter in its name that no earlier branch has taken, so "flee" and
 * "fight" get different letters. */
static const char *letter_for(const BtTree *tree, const char *branch)
{
    bool is_taken[UCHAR_MAX + 1] = {[' '] = true};
    const char *previous = "";
    for (BtNodeId node = 1; node < bt_tree_node_count(tree); node++) {
        const char *label = bt_branch_label(tree, node);
        if (strcmp(label, previous) == 0)
            continue;
        const char *letter = previous = label;
        while (*letter && is_taken[(unsigned char)*letter])
            letter += bt_glyph_length(letter);
        if (strcmp(label, branch) == 0)
            return *letter ? letter : label;
        is_taken[(unsigned char)*letter] = true;
    }
    return branch;
}

/* Draws one letter for each activation, in the panel's title line. */
static void draw_strip(const BtTree *tree, const RecentBranches *recent, Box box)
{
    draw_rule(box, 0, "History");
    const int room = box.width - (int)strlen("- History -");
    for (int age = 0; age < room && age < recent->count; age++) {
        const char *branch = recent->names[age];
        draw_glyph(box.x + box.width - 1 - age, box.y, INKED(branch_ink(branch)),
                   letter_for(tree, branch));
    }
}

static int least_rows(BT_UNUSED const Subject *subject)
{
    return 2;
}

static void draw(const Subject *subject, Box box)
{
    DebugSource *source = subject->ui->source;
    const RecentBranches recent = source->recent_branches(source, source->chosen(source));
    draw_strip(subject->agent.tree, &recent, box_take_top(&box, 1));
    draw_runs(&recent, box);
    free(recent.trouble);
}

const Panel history_panel = {.least_rows = least_rows, .draw = draw};
