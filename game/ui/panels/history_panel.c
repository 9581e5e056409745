/* The branches that a creature has taken lately. */
#include "game/content/creature.h"
#include "game/narration/explain.h"
#include "game/ui/panels/inks.h"
#include "game/ui/panels/panel.h"
#include "game/ui/term/pen.h"

#include <limits.h>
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

/* Each branch has the first letter of its name that no earlier branch of the tree has taken, so
 * that "flee" and "fight" can be told apart. */
static const char *letter_for(const BtTree *tree, const char *branch)
{
    bool is_taken[UCHAR_MAX + 1] = {[' '] = true};
    const char *previous = "";
    for (BtNodeId node = 1; node < bt_tree_node_count(tree); node++) {
        const char *label = branch_label(tree, node);
        if (strcmp(label, previous) == 0)
            continue;
        const char *letter = previous = label;
        while (*letter && is_taken[(unsigned char)*letter])
            letter += glyph_length(letter);
        if (strcmp(label, branch) == 0)
            return *letter ? letter : label;
        is_taken[(unsigned char)*letter] = true;
    }
    return branch;
}

/* A letter for each go, in the title's rule. */
static void draw_strip(const BtTree *tree, const ActorHistory *history, Box box)
{
    draw_rule(box, 0, "lately");
    const int room = box.width - (int)strlen("- lately -");
    for (int age = 0; age < room && actor_history_recent(history, age); age++) {
        const char *branch = actor_history_recent(history, age)->branch;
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
    draw_strip(subject->agent.tree, subject->history, box_take_top(&box, 1));
    draw_runs(subject->history, box);
}

const Panel history_panel = {.least_rows = least_rows, .draw = draw};
