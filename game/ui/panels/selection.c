#include "game/ui/panels/selection.h"

#include "game/ui/panels/heat_map.h"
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
    const int distance = actor == player ? 2 * MAX_LEVEL_SIDE
                                         : cell_distance(player->at, actor->at) +
                                               (is_object(world, actor) ? 3 * MAX_LEVEL_SIDE : 0);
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
        view_notify(view, INK_GRAY,
                    "There is no creature to study. Press & to spawn one, or to make your own.");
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
        if (is_player(world, actor) || is_object(world, actor) || !is_in_view(world, actor))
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

bool view_is_pointing(const View *view)
{
    const Actor *chosen = view->shows_overlay ? view_chosen(view) : NULL;
    return chosen && view->controls.asking == ASKING_PLACE &&
           view->controls.action.kind == ACTION_NONE &&
           !same_cell(chosen->at, view->controls.cursor);
}

Question view_question(const View *view)
{
    const World *world = view_world(view);
    const Actor *chosen = view_chosen(view);
    Question question = {ABOUT_ACTION,     chosen->id,
                         world->turn,      species_of(world, chosen)->tree,
                         view->asked_node, .key = view->asked_key};
    if (view_is_pointing(view)) {
        const Actor *player = world_player(world);
        const bool is_ghost = world->is_ghost && same_cell(player->at, view->controls.cursor);
        const Actor *other = is_ghost ? player : actor_shown_at(world, view->controls.cursor, true);
        question.topic = other ? ABOUT_SOMEBODY : ABOUT_PLACE;
        question.somebody = other ? other->id : 0;
        question.place = view->controls.cursor;
    } else if (view->is_asking && (question.node != BT_NO_NODE || question.key != BT_NO_KEY)) {
        question.topic = question.node != BT_NO_NODE ? ABOUT_NODE : ABOUT_KEY;
    }
    return question;
}

/* The pick that is asked about; or else the one that ran last, or would. BT_NO_NODE for none. */
static BtNodeId pick_to_show(const View *view)
{
    const Actor *actor = view->shows_overlay ? view_chosen(view) : NULL;
    if (!actor)
        return BT_NO_NODE;
    const BtTree *tree = species_of(view_world(view), actor)->tree;
    const bool is_pointing = view->controls.asking == ASKING_PLACE;
    if ((view->is_asking || is_pointing) && view->asked_node != BT_NO_NODE &&
        bt_node_has_candidates(tree, view->asked_node))
        return view->asked_node;
    const ActorHistory *history = game_history(view->game, actor);
    BtNodeId latest = BT_NO_NODE;
    int32_t latest_turn = -1;
    for (BtNodeId node = 0; node < bt_tree_node_count(tree); node++) {
        const BtReport report =
            history && history->trace ? bt_trace_report(history->trace, node) : (BtReport){0};
        const int32_t turn = bt_event_is_result(report.event) ? report.turn : 0;
        if (bt_node_has_candidates(tree, node) && turn >= latest_turn) {
            latest = node;
            latest_turn = turn;
        }
    }
    return latest;
}

Layer view_layer(const View *view)
{
    const BtNodeId pick = pick_to_show(view);
    return pick != BT_NO_NODE && view->is_asking && pick == view->asked_node ? LAYER_SCORES
                                                                             : view->layer;
}

void view_next_layer(View *view)
{
    view->layer = (view->layer + 1) % LAYER_COUNT;
    if (view->layer == LAYER_SCORES && pick_to_show(view) == BT_NO_NODE)
        view->layer++;
}

HeatMap view_heat_map(const View *view)
{
    const BtNodeId pick = pick_to_show(view);
    const ActorHistory *history =
        pick == BT_NO_NODE ? NULL : game_history(view->game, view_chosen(view));
    if (!history)
        return (HeatMap){0};
    const BtAgent agent = AGENT_OF(view_world(view), view_chosen(view), history->trace);
    return heat_map_create(&agent, pick);
}

char *view_candidate_text(const View *view, Cell cell)
{
    HeatMap scores = view_layer(view) == LAYER_SCORES ? view_heat_map(view) : (HeatMap){0};
    const int index = heat_map_find(&scores, cell);
    char *text = NULL;
    if (index >= 0) {
        BtTrace *trace = game_history(view->game, view_chosen(view))->trace;
        const BtAgent agent = AGENT_OF(view_world(view), view_chosen(view), trace);
        char *name = bt_node_text(agent.tree, scores.pick);
        char *verdict = bt_candidate_text(&agent, scores.pick, index);
        text = bt_format("For \"%s\", on turn %d: %s.", name,
                         bt_trace_report(trace, scores.pick).turn, verdict);
        free(name);
        free(verdict);
    }
    heat_map_release(&scores);
    return text;
}
