/* The top line, and the list of creatures in view. */
#include "game/ui/panels/panels.h"

#include "ai/base/file.h"
#include "game/narration/explain.h"
#include "game/sim/rules/turn.h"
#include "game/sim/world/items.h"
#include "game/timeline/timeline.h"
#include "game/ui/panels/layers.h"
#include "game/ui/panels/view.h"
#include "game/ui/term/pen.h"

#include <inttypes.h>

enum {
    MOST_LISTED = 32,
    METER_CELLS = 5,
};

static Ink health_ink(const Actor *actor)
{
    return actor->hp * 3 <= actor->max_hp       ? INK_RED
           : actor->hp * 3 <= actor->max_hp * 2 ? INK_YELLOW
                                                : INK_GREEN;
}

static Style on_bar(Ink ink)
{
    return (Style){ink, .paper = PAPER_BAR};
}

/* The title is written last, and gets the room that is left. */
void draw_status(const View *view, Box box)
{
    const World *world = view_world(view);
    const Timeline *timeline = view->game->timeline;
    const Actor *player = world_player(world);
    draw_fill(box, on_bar(INK_PLAIN));
    Pen pen = pen_at(box_inset(box, 1), 0);
    if (player)
        pen_write_right(&pen, (Style){health_ink(player), PAPER_BAR, .is_bold = true}, "  HP %d/%d",
                        player->hp, player->max_hp);
    if (timeline_is_in_past(timeline))
        pen_write_right(&pen, (Style){INK_CYAN, .is_reversed = true}, "of %d: the past",
                        timeline_last_turn(timeline));
    pen_write_right(&pen, on_bar(INK_GRAY), "  Turn %d", world->turn);
    if (world->levels.count > 1)
        pen_write_right(&pen, on_bar(INK_GRAY), "  Level %d", world->level + 1);
    const BtSymbol place = world_level(world)->title;
    const char *title =
        place ? bt_registry_text_of(world->cast->registry, place) : view->game->title;
    Pen title_pen = {pen.x, pen.y, pen.x + (pen.end - pen.x) * 3 / 4};
    pen_write_or_cut(&title_pen, (Style){INK_YELLOW, PAPER_BAR, .is_bold = true}, title);
    pen.x = title_pen.x + 3;
    if (world->is_ghost)
        pen_write(&pen, on_bar(INK_CYAN), "ghost ");
    if (view->game->is_revealed && view->ui->shows_overlay)
        pen_write(&pen, on_bar(INK_CYAN), "revealed ");
    if (player && player->body == BODY_STUNNED)
        pen_write(&pen, on_bar(INK_RED), "stunned ");
    if (player)
        write_statuses(&pen, PAPER_BAR, world, player);
    if (timeline->turn_cost > 0)
        pen_write_right(&pen, on_bar(INK_FAINT), "  %.0f ms", (double)timeline->turn_cost / 1000);
    pen_write_right(&pen, on_bar(INK_FAINT), " seed %" PRIu64, world->seed);
}

static void draw_meter(Pen *pen, const Actor *actor)
{
    const int full = (actor->hp * METER_CELLS + actor->max_hp - 1) / actor->max_hp;
    pen->end -= METER_CELLS + 1;
    for (int i = 0; i < METER_CELLS; i++)
        draw_glyph(pen->end + 1 + i, pen->y,
                   i < full ? (Style){health_ink(actor), .shade = SHADE_SOFT} : INKED(INK_FAINT),
                   i < full ? "━" : "·");
}

/* Returns the actor's relation to the player, such as "ally", or "" if its kind is always the
 * player's enemy. If there is no player, returns the actor's faction. */
static const char *side_word(const World *world, const Actor *actor)
{
    static const char *const words[STANCE_COUNT] = {
        [STANCE_NEUTRAL] = "neutral", [STANCE_FRIEND] = "ally", [STANCE_ENEMY] = ""};
    if (world->player && is_hostile(world, world_player(world), actor) &&
        cast_stance(world->cast, PLAYER_SPECIES, apparent_side(world, actor)) != STANCE_ENEMY)
        return "hostile";
    return world->player ? words[stance_of(world, world_player(world), actor)]
                         : actor_faction(world, actor);
}

static void draw_creature(const View *view, const Actor *actor, Box box, bool has_two_rows)
{
    const World *world = view_world(view);
    const char *side = side_word(world, actor);
    Pen pen = pen_at(box, 0);
    if (has_two_rows)
        draw_meter(&pen, actor);
    draw_glyph_within(pen.x, pen.y, 2, creature_style(view, actor), creature_glyph(view, actor));
    pen.x += 2;
    if (has_two_rows) {
        char *name = spoken_name(apparent_name(world, actor));
        pen_write_or_cut(&pen, INKED(INK_PLAIN), name);
        free(name);

        pen = pen_at(box, 1);
        pen.x += 2;
    }
    if (*side)
        pen_write(&pen, INKED(INK_FAINT), "%s ", side);
    const Look mood = mood_look(mood_of(world, actor));
    const Ink ink = actor->body == BODY_WINDING_UP ? INK_RED : INK_GRAY;
    if (disguise_of(world, actor))
        return;
    if (mood.glyph) {
        pen_write(&pen, mood.style, "%s", mood.glyph);
        pen.x++;
    }
    write_statuses(&pen, PAPER_PLAIN, world, actor);
    pen_write_or_cut(&pen, INKED(ink), state_word(actor, game_history(view->game, actor)));
}

static void draw_carried(const World *world, const Actor *player, Box *box)
{
    const int left_for_creatures = box->height / 2;
    int kinds = 0;
    EACH_ITEM (item, world->cast)
        kinds += player && player->carried[item] > 0;
    for (int rank = world->cast->item_count - 1; player && rank >= 0; rank--) {
        const Item item = world->cast->items_by_worth[rank];
        if (player->carried[item] == 0)
            continue;
        Pen pen = pen_at(box_take_bottom(box, 1), 0);
        if (--kinds > 0 && box->height <= left_for_creatures) {
            pen_write(&pen, INKED(INK_FAINT), "%d more: i", kinds + 1);
            return;
        }
        pen_write(&pen, INKED(item_ink(world, item)), "%c ", item_of(world, item)->glyph[0]);
        if (player->carried[item] == 1)
            pen_write(&pen, INKED(INK_GRAY), "%s", item_of(world, item)->item.one);
        else
            pen_write(&pen, INKED(INK_GRAY), "%d %s", player->carried[item],
                      item_of(world, item)->item.many);
    }
}

void draw_sidebar(const View *view, Box box)
{
    box.width--;
    draw_carried(view_world(view), world_player(view_world(view)), &box);
    box_take_bottom(&box, 1);
    const Actor *creatures[MOST_LISTED];
    const int count = view_nearest_creatures(view, creatures, MOST_LISTED);
    const bool has_two_rows = count * 2 <= box.height;
    for (int i = 0; i < count && box.height > 0; i++)
        draw_creature(view, creatures[i], box_take_top(&box, has_two_rows ? 2 : 1), has_two_rows);
    if (count == 0)
        draw_wrapped(box, 0, INKED(INK_FAINT), "Nobody in view.");
}

void draw_heading(const View *view, Box box)
{
    const World *world = view_world(view);
    const Actor *actor = view_chosen(view);
    const Senses *senses = &stats_of(world, actor)->senses;
    Pen pen = pen_at(box, 0);
    if (!traits_of(world, actor)->object.is_unbreakable)
        pen_write_right(&pen, INKED(INK_GRAY), "hp %d/%d", actor->hp, actor->max_hp);
    const Look mood = mood_look(mood_of(world, actor));
    draw_glyph(pen.x++, pen.y, creature_style(view, actor), creature_glyph(view, actor));
    pen_write(&pen, mood.style, "%s", mood.glyph ? mood.glyph : "");
    pen.x++;
    pen_write(&pen, BOLD(INK_PLAIN), "%s ", actor_name(world, actor));
    if (actor->body != BODY_READY)
        pen_write(&pen, INKED(INK_ORANGE), "%s ", body_names[actor->body]);
    else if (senses->awareness.rise > 0)
        pen_write(&pen, INKED(INK_ORANGE), "%s %d ", alertness_names[actor->alertness],
                  actor->awareness);
    write_statuses(&pen, PAPER_PLAIN, world, actor);
    if (senses->all)
        pen_write(&pen, INKED(INK_RED),
                  pen.end - pen.x > 24 ? "cheats: perceives all " : "cheats ");
    if (tier_of(world, actor) == TIER_FAR)
        pen_write(&pen, INKED(INK_BLUE), "far: 1 turn in %d ", world->tiers.every);
    else if (tier_of(world, actor) == TIER_DORMANT)
        pen_write(&pen, INKED(INK_BLUE), "far: dormant ");
    const char *file = bt_path_name(bt_tree_file_path(species_of(world, actor)->tree, 0));
    if (text_width(file) < pen.end - pen.x)
        pen_write(&pen, INKED(INK_FAINT), " %s", file);
}
