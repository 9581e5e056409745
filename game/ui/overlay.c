/* The panel beside the map: one creature's tree, beliefs and recent past. */
#include "ai/load/file.h"
#include "game/sim/turn.h"
#include "game/ui/screen.h"

#include <string.h>

enum {
    ROOMY_HEIGHT = 24,
    LEAST_BELIEFS = 3,
};

static void draw_heading(const World *world, const Actor *actor, Box box)
{
    const Species *species = species_of(world, actor);
    Pen pen = pen_at(box, 0);
    pen_write_right(&pen, INKED(INK_GRAY), "hp %d/%d", actor->hp, actor->max_hp);
    draw_glyph(pen.x, pen.y, creature_style(world, actor), species->glyph);
    pen.x += 2;
    pen_write(&pen, BOLD(INK_PLAIN), "%s ", actor_name(world, actor));
    if (actor->body != BODY_READY)
        pen_write(&pen, INKED(INK_ORANGE), "%s ", body_names[actor->body]);
    else if (species->senses.awareness.rise > 0)
        pen_write(&pen, INKED(INK_ORANGE), "%s %d ", alertness_names[actor->alertness],
                  actor->awareness);
    if (tier_of(world, actor) == TIER_FAR)
        pen_write(&pen, INKED(INK_BLUE), "far: 1 turn in %d ", world->tiers.every);
    else if (tier_of(world, actor) == TIER_DORMANT)
        pen_write(&pen, INKED(INK_BLUE), "far: dormant ");
    const char *path = bt_tree_file_path(species->tree, 0);
    pen_write(&pen, INKED(INK_FAINT), " %s",
              text_width(path) < pen.end - pen.x ? path : bt_path_name(path));
}

static Ink branch_ink(const char *branch)
{
    static const Ink inks[] = {INK_CYAN, INK_GREEN, INK_MAGENTA, INK_ORANGE, INK_BLUE, INK_YELLOW};
    return inks[bt_symbol(branch) % (uint64_t)BT_COUNT(inks)];
}

/* "patrol x11, investigate x3", with as many of the latest runs as fit. */
static void draw_runs(const Dossier *dossier, Box box)
{
    Pen pen = pen_at(box, 0);
    char *trouble = spot_trouble(dossier);
    if (trouble)
        pen_write(&pen, BOLD(INK_RED), "! %s ", trouble);
    free(trouble);
    for (int age = 0; dossier_recent(dossier, age);) {
        const char *branch = dossier_recent(dossier, age)->branch;
        const int first = age;
        while (dossier_recent(dossier, age) &&
               strcmp(dossier_recent(dossier, age)->branch, branch) == 0)
            age++;
        const int end_before = pen.end;
        pen_write_right(&pen, INKED(branch_ink(branch)), "%s x%d%s", branch, age - first,
                        first > 0 ? "," : "");
        if (pen.end == end_before)
            return;
    }
}

/* A letter for each go, in the title's rule. */
static void draw_strip(const Dossier *dossier, Box box)
{
    draw_rule(box, 0, "lately");
    const int room = box.width - (int)strlen("- lately -");
    for (int age = 0; age < room && dossier_recent(dossier, age); age++) {
        const char *branch = dossier_recent(dossier, age)->branch;
        draw_glyph(box.x + box.width - 1 - age, box.y, INKED(branch_ink(branch)), branch);
    }
}

static void draw_marks_legend(Box box)
{
    Pen pen = pen_at(box, 0);
    pen_write(&pen, INKED(INK_FAINT),
              "+ done  x failed  > running  . not reached  ! interrupted  - detached");
}

void draw_overlay(const Ui *ui, Box box)
{
    box.width--;
    Self self = {.world = ui_world(ui), .actor = ui_chosen(ui)};
    if (!self.actor) {
        draw_wrapped(box, 0, INKED(INK_FAINT), "There is no creature to study.");
        return;
    }
    const Dossier *dossier = game_dossier(ui->game, self.actor);
    BtTrace *trace = dossier ? dossier->trace : NULL;
    BtTrace *blank = trace ? NULL : bt_trace_create(species_of(self.world, self.actor)->tree);
    const BtAgent agent = self_agent(&self, trace ? trace : blank);
    const bool is_roomy = box.height >= ROOMY_HEIGHT;
    draw_heading(self.world, self.actor, box_take_top(&box, 1));
    if (is_roomy)
        draw_marks_legend(box_take_top(&box, 1));
    draw_runs(dossier, box_take_bottom(&box, 1));
    draw_strip(dossier, box_take_bottom(&box, 1));

    // The tree has first call on the room, but a few beliefs always show.
    Keys keys = board_keys(&agent);
    const int least_board = 1 + (is_roomy ? 2 : 1) * LEAST_BELIEFS;
    const int most_tree = box.height - (keys.count < least_board ? keys.count + 1 : least_board);
    Folding folding = FOLDING_NONE;
    while (!ui->is_unfolded && ui->mode != &why_mode && folding < FOLDING_TIGHT &&
           tree_panel_height(&agent, folding) > most_tree)
        folding++;
    const int tree_height = tree_panel_height(&agent, folding);
    draw_tree_panel(ui, &agent,
                    box_take_top(&box, tree_height < most_tree ? tree_height : most_tree), folding);
    draw_board_panel(ui, &agent, &keys, box);
    free(keys.items);
    bt_trace_destroy(blank);
}
