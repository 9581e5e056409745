#include "game/ui/modes/why.h"

#include "game/narration/explain.h"
#include "game/ui/modes/playing.h"
#include "game/ui/modes/state.h"
#include "game/ui/panels/node_look.h"
#include "game/ui/panels/panel.h"
#include "game/ui/panels/selection.h"

static const BtTree *chosen_tree(const Ui *ui)
{
    return species_of(ui_world(ui), ui_chosen(ui))->tree;
}

void why_begin(Ui *ui)
{
    ui->view.asked_node = BT_NO_NODE;
    ui->view.asked_key = BT_NO_KEY;
    if (view_study_somebody(&ui->view))
        ui->mode = &why_mode;
}

/* The node itself; or if that is folded away, the subtree that it is in. */
static BtNodeId shown_node(const Ui *ui, BtNodeId node)
{
    const ActorHistory *history = game_history(ui->view.game, ui_chosen(ui));
    if (!history || ui->view.is_unfolded)
        return node;
    const BtAgent agent = AGENT_OF(ui_world(ui), ui_chosen(ui), history->trace);
    BtNodeId shown = node;
    for (; node > 0; node = bt_node_parent(agent.tree, node)) {
        if (is_idle_subtree(&agent, node, ui->view.asked_node))
            shown = node;
    }
    return shown;
}

/* The rows form a ring: the deed, then each node, then each belief. */
static void move_by(Ui *ui, int way)
{
    const BtAgent agent = AGENT_OF(ui_world(ui), ui_chosen(ui), NULL);
    const int nodes = bt_tree_node_count(agent.tree);
    Keys keys = board_keys(&agent);
    int row = ui->view.asked_node + 1;
    for (int i = 0; i < keys.count; i++) {
        if (keys.items[i] == ui->view.asked_key)
            row = 1 + nodes + i;
    }
    const int rows = 1 + nodes + keys.count;
    row = (row + way + rows) % rows;
    ui->view.asked_node = row <= nodes ? shown_node(ui, row - 1) : BT_NO_NODE;
    ui->view.asked_key = row > nodes ? keys.items[row - 1 - nodes] : BT_NO_KEY;
    free(keys.items);
}

static void walk_tree(Ui *ui, Direction direction)
{
    const BtTree *tree = chosen_tree(ui);
    const BtNodeId node = ui->view.asked_node;
    if (direction == DIRECTION_WEST) {
        ui->view.asked_key = BT_NO_KEY;
        ui->view.asked_node = node == BT_NO_NODE ? node : bt_node_parent(tree, node);
    } else if (direction == DIRECTION_EAST && node > 0) {
        ui->view.asked_node = bt_node_end(tree, node) - 1;
        move_by(ui, 1);
    } else {
        move_by(ui, direction >= DIRECTION_EAST && direction < DIRECTION_WEST ? 1 : -1);
    }
}

/* Keeps any scores that asking brought up. */
static void point_at_map(Ui *ui, int key)
{
    ui->view.layer = view_layer(&ui->view);
    ui_leave_mode_for(ui, key);
}

static void press(Ui *ui, int key)
{
    ui->view.is_asking = true; // keys may come faster than the screen is drawn
    if (!ui_chosen(ui) || key_command(key) == COMMAND_WHY)
        ui->mode = NULL;
    else if (key == PRESS_ENTER)
        facts_open(ui, view_question(&ui->view));
    else if (key_command(key) == COMMAND_MOVE)
        walk_tree(ui, key_direction(key));
    else if (key_command(key) == COMMAND_WAIT)
        ui_play_key(ui, key);
    else if (key_command(key) == COMMAND_LOOK)
        point_at_map(ui, key);
    else if (!ui_study(ui, key) && !ui_work_on(ui, key, ui->view.asked_node, ui->view.asked_key))
        ui_leave_mode_for(ui, key);
}

const Mode why_mode = {
    .press = press,
    .keys = "Arrows walk   Enter deeper   x senses   e edit   +/- try   P run until",
};
