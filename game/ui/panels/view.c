#include "game/ui/panels/view.h"

#include "game/sim/world/tables.h"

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
        const Actor *other =
            is_ghost ? player
                     : actor_shown_at(world, view->controls.cursor, view_reveals_all(view));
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

static bool has_places(const World *world, const Actor *owner, const BtKeyInfo *key)
{
    const Table *table = key->table ? table_of(world, owner, key) : NULL;
    const int first = table ? table_position(table, bt_place((Cell){0, 0})) : 0;
    return table && first < table->count && table->indexes[first].kind == BT_PLACE;
}

BtKey view_table(const View *view)
{
    const Actor *chosen = view_chosen(view);
    const World *world = view_world(view);
    const BtTree *tree = chosen ? species_of(world, chosen)->tree : NULL;
    BtKey found = BT_NO_KEY;
    EACH_TABLE_KEY(info, tree)
    {
        const BtKey key = info->table->indexes.id;
        const bool is_asked = view->ui->is_asking && key == view->ui->asked_key;
        if ((found == BT_NO_KEY || is_asked) && has_places(world, chosen, info))
            found = key;
    }
    return found;
}

Layer view_layer(const View *view)
{
    const Ui *ui = view->ui;
    if (ui->is_asking && ui->asked_node != BT_NO_NODE && ui->asked_node == pick_to_show(view))
        return LAYER_SCORES;
    if (ui->is_asking && ui->asked_key != BT_NO_KEY && ui->asked_key == view_table(view))
        return LAYER_TABLE;
    return view->layer;
}

void view_next_layer(View *view)
{
    view->layer = (view->layer + 1) % LAYER_COUNT;
    if (view->layer == LAYER_SCORES && pick_to_show(view) == BT_NO_NODE)
        view->layer++;
    if (view->layer == LAYER_TABLE && view_table(view) == BT_NO_KEY)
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

static char *entry_text(const View *view, Cell cell)
{
    const BtKey key = view_table(view);
    if (key == BT_NO_KEY)
        return NULL;
    const BtAgent agent = AGENT_OF(view_world(view), view_chosen(view), NULL);
    BtFact *fact = bt_why_entry(&agent, key, bt_place(cell));
    char *text = bt_format("%s.", fact->text);
    bt_fact_destroy(fact);
    return text;
}

char *view_candidate_text(const View *view, Cell cell)
{
    if (view_layer(view) == LAYER_TABLE)
        return entry_text(view, cell);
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
