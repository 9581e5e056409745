/* Who the creature is, and where there is room, what the marks on its tree mean. */
#include "ai/base/file.h"
#include "game/sim/rules/turn.h"
#include "game/ui/panels/inks.h"
#include "game/ui/panels/node_look.h"
#include "game/ui/panels/panel.h"
#include "game/ui/term/pen.h"

static void draw_name(const Subject *subject, Box box)
{
    const World *world = subject->world;
    const Actor *actor = subject->actor;
    const Senses *senses = &stats_of(world, actor)->senses;
    Pen pen = pen_at(box, 0);
    if (!traits_of(world, actor)->object.is_unbreakable)
        pen_write_right(&pen, INKED(INK_GRAY), "hp %d/%d", actor->hp, actor->max_hp);
    draw_glyph(pen.x, pen.y, creature_style(world, actor), actor_glyph(world, actor));
    pen.x += 2;
    pen_write(&pen, BOLD(INK_PLAIN), "%s ", actor_name(world, actor));
    if (actor->body != BODY_READY)
        pen_write(&pen, INKED(INK_ORANGE), "%s ", body_names[actor->body]);
    else if (senses->awareness.rise > 0)
        pen_write(&pen, INKED(INK_ORANGE), "%s %d ", alertness_names[actor->alertness],
                  actor->awareness);
    write_statuses(&pen, PAPER_PLAIN, world, actor);
    if (senses->all)
        pen_write(&pen, INKED(INK_RED), "cheats: perceives all ");
    if (tier_of(world, actor) == TIER_FAR)
        pen_write(&pen, INKED(INK_BLUE), "far: 1 turn in %d ", world->tiers.every);
    else if (tier_of(world, actor) == TIER_DORMANT)
        pen_write(&pen, INKED(INK_BLUE), "far: dormant ");
    char *path = mounts_source(&subject->view->game->content->mounts,
                               bt_tree_file_path(species_of(world, actor)->tree, 0));
    pen_write(&pen, INKED(INK_FAINT), " %s",
              text_width(path) < pen.end - pen.x ? path : bt_path_name(path));
    free(path);
}

static void draw_marks_legend(Box box)
{
    Pen pen = pen_at(box, 0);
    pen_write(&pen, INKED(INK_FAINT), MARKS_LEGEND "  ! interrupted  - detached  ~ service");
}

static int least_rows(const Subject *subject)
{
    return subject->is_roomy ? 2 : 1;
}

static void draw(const Subject *subject, Box box)
{
    draw_name(subject, box_take_top(&box, 1));
    draw_marks_legend(box);
}

const Panel heading_panel = {.least_rows = least_rows, .draw = draw};
