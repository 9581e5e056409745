/* Which creature is under study. */
#include "game/ui/screen.h"

#include <limits.h>

Actor *ui_chosen(const Ui *ui)
{
    const World *world = ui_world(ui);
    Actor *actor = world_actor(world, ui->game->timeline->focus);
    const bool is_here = actor && actor->body != BODY_DEAD && actor->level == world->level;
    return is_here && species_of(world, actor)->tree ? actor : NULL;
}

void ui_choose(Ui *ui, const Actor *actor)
{
    ui->game->timeline->focus = actor ? actor->id : 0;
    ui->asked_node = BT_NO_NODE;
    ui->asked_key = BT_NO_KEY;
}

/* Those in view first, and among them the nearest. No two have the same rank. */
static long long rank_of(const World *world, const Actor *actor)
{
    const Actor *player = world_player(world);
    if (!player)
        return actor_slot(actor->id);
    const int distance =
        actor == player ? 2 * MAX_LEVEL_SIDE : cell_distance(player->at, actor->at);
    return (distance + (is_in_view(world, actor) ? 0LL : MAX_LEVEL_SIDE)) * MAX_ACTORS +
           actor_slot(actor->id);
}

/* The creature whose rank comes next after `rank`, going up or down by `way`. */
static const Actor *next_by_rank(const World *world, long long rank, int way)
{
    const Actor *next = NULL;
    long long nearest = LLONG_MAX;
    EACH_ACTOR (actor, world) {
        const long long ahead = way * (rank_of(world, actor) - rank);
        if (species_of(world, actor)->tree && ahead > 0 && ahead < nearest) {
            nearest = ahead;
            next = actor;
        }
    }
    return next;
}

void ui_keep_choice(Ui *ui)
{
    if (ui->shows_overlay && !ui_chosen(ui))
        ui_choose(ui, next_by_rank(ui_world(ui), -1, 1));
    // A reload, or a step in time, may have put the creature under a smaller tree.
    const BtTree *tree = ui_chosen(ui) ? species_of(ui_world(ui), ui_chosen(ui))->tree : NULL;
    if (tree &&
        (ui->asked_node >= bt_tree_node_count(tree) || ui->asked_key > bt_tree_key_count(tree)))
        ui_choose(ui, ui_chosen(ui));
}

bool ui_study_somebody(Ui *ui)
{
    ui->shows_overlay = true;
    ui_keep_choice(ui);
    if (!ui_chosen(ui))
        ui_notify(ui, INK_GRAY, "There is no creature to study.");
    return ui_chosen(ui) != NULL;
}

void ui_choose_next(Ui *ui, int way)
{
    const World *world = ui_world(ui);
    const Actor *next =
        ui_chosen(ui) ? next_by_rank(world, rank_of(world, ui_chosen(ui)), way) : NULL;
    ui_choose(ui, next ? next : next_by_rank(world, way > 0 ? -1 : LLONG_MAX / 2, way));
}

int ui_creatures_in_view(const Ui *ui, const Actor **nearest, int room)
{
    const World *world = ui_world(ui);
    int count = 0;
    EACH_ACTOR (actor, world) {
        if (is_player(world, actor) || !is_in_view(world, actor))
            continue;
        int at = count < room ? count++ : room;
        for (; at > 0 && rank_of(world, nearest[at - 1]) > rank_of(world, actor); at--) {
            if (at < room)
                nearest[at] = nearest[at - 1];
        }
        if (at < room)
            nearest[at] = actor;
    }
    return count;
}
