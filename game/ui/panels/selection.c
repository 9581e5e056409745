#include "game/ui/panels/selection.h"

#include "game/ui/panels/view.h"

#include <limits.h>

Actor *view_chosen(const View *view)
{
    const World *world = view_world(view);
    Actor *actor = world_actor(world, view->game->timeline->focus);
    const bool is_here = actor && actor->body != BODY_DEAD && actor->level == world->level;
    return is_here && species_of(world, actor)->tree ? actor : NULL;
}

void view_choose(View *view, const Actor *actor)
{
    view->game->timeline->focus = actor ? actor->id : 0;
    view->asked_node = BT_NO_NODE;
    view->asked_key = BT_NO_KEY;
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

void view_keep_choice(View *view)
{
    if (view->shows_overlay && !view_chosen(view))
        view_choose(view, next_by_rank(view_world(view), -1, 1));
    // A reload, or a step in time, may have put the creature under a smaller tree.
    const BtTree *tree =
        view_chosen(view) ? species_of(view_world(view), view_chosen(view))->tree : NULL;
    if (tree &&
        (view->asked_node >= bt_tree_node_count(tree) || view->asked_key > bt_tree_key_count(tree)))
        view_choose(view, view_chosen(view));
}

bool view_study_somebody(View *view)
{
    view->shows_overlay = true;
    view_keep_choice(view);
    if (!view_chosen(view))
        view_notify(view, INK_GRAY, "There is no creature to study.");
    return view_chosen(view) != NULL;
}

void view_choose_next(View *view, int way)
{
    const World *world = view_world(view);
    const Actor *next =
        view_chosen(view) ? next_by_rank(world, rank_of(world, view_chosen(view)), way) : NULL;
    view_choose(view, next ? next : next_by_rank(world, way > 0 ? -1 : LLONG_MAX / 2, way));
}

int view_nearest_creatures(const View *view, const Actor **nearest, int room)
{
    const World *world = view_world(view);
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
