/* Describes a cell in words, without revealing more than the user may see. */
#include "game/ui/panels/panels.h"

#include "game/narration/explain.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/items.h"
#include "game/sim/world/placing.h"
#include "game/ui/panels/view.h"

static void describe_creature(BtText *out, const View *view, const Actor *actor)
{
    const World *world = view_world(view);
    const Species *disguise =
        view->ui->shows_overlay || is_player(world, actor) ? NULL : disguise_of(world, actor);
    if (disguise) {
        add_apparent_phrase(out, world, actor);
        bt_text_format(out, ". %s", disguise->about);
        return;
    }
    const char *doing = state_word(actor, game_history(view->game, actor));
    add_actor_phrase(out, world, actor);
    const Species *species = species_of(world, actor);
    if (!species->body.object.is_unbreakable)
        bt_text_format(out, ", hp %d/%d", actor->hp, actor->max_hp);
    bt_text_add(out, actor->status_count > 0 ? ", " : "");
    add_statuses(out, world, actor);
    if (!is_player(world, actor) && !is_object(world, actor))
        bt_text_format(out, ", facing %s%s%s", direction_names[actor->facing], *doing ? "; " : "",
                       doing);
    bt_text_add(out, out->chars[out->length - 1] == '!' ? "" : ".");
    add_powers(out, species, stats_of(world, actor)->armor);
    if (view->ui->shows_overlay || is_player(world, actor))
        add_harm(out, world, actor, game_history(view->game, actor));
    if (!is_player(world, actor))
        bt_text_format(out, " %s", species->about);
}

char *describe_cell(const View *view, Cell cell)
{
    char *as_candidate = view_candidate_text(view, cell);
    if (as_candidate)
        return as_candidate;
    const World *world = view_world(view);
    const Actor *player = world_player(world);
    const Tile *tile = level_tile(world_level(world), cell);
    const Actor *actor = actor_shown_at(world, cell, view_reveals_all(view));
    const Pile pile = apparent_pile(world, cell);
    BtText what = {0};
    if (player && !actor && !view_reveals_all(view) && !world->is_ghost &&
        !views_cell(world, player, cell)) {
        if (tile->seen_terrain)
            bt_text_format(&what, "you remember %s",
                           tile->seen_item ? item_of(world, tile->seen_item - 1)->item.one
                                           : terrain_info[tile->seen_terrain - 1].phrase);
        else
            bt_text_add(&what, "you have not seen this place");
    } else if (actor) {
        describe_creature(&what, view, actor);
    } else if (pile.count > 0) {
        const Species *item = item_of(world, pile.item);
        bt_text_format(&what, "%s%s%s%s.", pile.count > 1 ? item->item.many : item->item.one,
                       pile.is_owned ? " (somebody's property)" : "", *item->about ? ": " : "",
                       item->about);
        add_powers(&what, item, 0);
    } else {
        bt_text_format(&what, "%s%s", terrain_info[level_terrain(world_level(world), cell)].phrase,
                       is_lit(world, cell) ? "" : ", in the dark");
    }
    capitalize(&what);
    char *line = bt_format("(%d,%d) %s", cell.x, cell.y, bt_text_view(&what));
    bt_text_release(&what);
    return line;
}
