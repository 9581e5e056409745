#include "game/ui/panels/view.h"

int view_nearest_creatures(const View *view, const Actor **nearest, int room)
{
    const World *world = view_world(view);
    int count = 0;
    EACH_ACTOR (actor, world) {
        if (is_player(world, actor) || is_object(world, actor) || !is_in_view(world, actor))
            continue;
        int at = count < room ? count++ : room;
        for (; at > 0 && attention_rank(world, nearest[at - 1]) > attention_rank(world, actor);
             at--) {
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
    const Actor *chosen = view->ui->shows_overlay ? view_chosen(view) : NULL;
    return chosen && view->controls.asking == ASKING_PLACE &&
           view->controls.action.kind == ACTION_NONE &&
           !same_cell(chosen->at, view->controls.cursor);
}

Question view_question(const View *view)
{
    const World *world = view_world(view);
    Question question = ui_question(view->ui);
    if (view_is_pointing(view)) {
        const Actor *player = world_player(world);
        const bool is_ghost = world->is_ghost && same_cell(player->at, view->controls.cursor);
        const Actor *other = is_ghost ? player : actor_shown_at(world, view->controls.cursor, true);
        question.topic = other ? ABOUT_SOMEBODY : ABOUT_PLACE;
        question.somebody = other ? other->id : 0;
        question.place = view->controls.cursor;
    }
    return question;
}

/* The `pick` node that the user is asking about, or else the one that ran last. If none has run,
 * the last `pick` in the tree. BT_NO_NODE if there is no `pick`. */
static BtNodeId pick_to_show(const View *view)
{
    const Actor *actor = view->ui->shows_overlay ? view_chosen(view) : NULL;
    if (!actor)
        return BT_NO_NODE;
    const BtTree *tree = species_of(view_world(view), actor)->tree;
    const bool is_pointing = view->controls.asking == ASKING_PLACE;
    if ((view->ui->is_asking || is_pointing) && view->ui->asked_node != BT_NO_NODE &&
        bt_node_has_candidates(tree, view->ui->asked_node))
        return view->ui->asked_node;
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
    return pick != BT_NO_NODE && view->ui->is_asking && pick == view->ui->asked_node ? LAYER_SCORES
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

static void note_event(void *context, const World *world, const Event *event)
{
    View *view = context;
    animations_note(&view->animations, &view->camera, world, event);
}

void view_watch_game(View *view)
{
    animations_clear(&view->animations);
    view->game->timeline->listener = (Listener){view, .event = note_event};
}
