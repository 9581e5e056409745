/* The "why" mode: the arrows move through the tree's nodes, and then its blackboard keys. */

#include "game/ui/debugger/node_look.h"
#include "game/ui/debugger/panel.h"
#include "game/ui/debugger/ui_state.h"

void why_begin(Ui *ui)
{
    ui->asked_node = BT_NO_NODE;
    ui->asked_key = BT_NO_KEY;
    if (ui_study_somebody(ui))
        ui->mode = &why_mode;
}

void why_ask_range(Ui *ui, BtNodeId node, BtKey key)
{
    enum {
        TURNS = 200
    };
    const Timespan time = ui_time(ui);
    if (!ui_study_somebody(ui))
        return;
    // In a game, nothing has been ticked yet on the first turn. In a recording, the first turn has
    // a tick.
    const int32_t first = bt_max(time.first + (ui->source->step ? 0 : 1), 1);
    if (time.now < first) {
        ui_notify(ui, INK_GRAY, "No turn has been played yet.");
        return;
    }
    const Topic topic = node != BT_NO_NODE ? ABOUT_NODE
                        : key != BT_NO_KEY ? ABOUT_WRITES
                                           : ABOUT_ACTION;
    facts_open(
        ui, (Question){topic, ui_chosen_id(ui), time.now, ui_agent(ui).tree, node, key,
                       .first_turn = bt_max(source_step(ui->source, time.now, 1 - TURNS), first)});
}

static void ask_about_departed(Ui *ui, const MenuItem *item)
{
    const Departure *departure = &ui->departures.items[item->value];
    facts_open(ui, (Question){ABOUT_ACTION, departure->id, .turn = departure->turn});
}

void why_choose_departed(Ui *ui)
{
    free(ui->departures.items);
    ui->departures = ui->source->departures ? ui->source->departures(ui->source) : (Departures){0};
    if (ui->departures.count == 0)
        ui_notify(ui, INK_GRAY, "Nobody has died or left lately.");
    else
        ask_choice(ui, "Ask why", ask_about_departed);
    for (int i = 0; i < ui->departures.count; i++) {
        Departure *departure = &ui->departures.items[i];
        char *label = bt_format("Turn %d", departure->turn);
        menu_add(ui, i, label, departure->text);
        free(label);
        free(departure->text);
        departure->text = NULL;
    }
}

/* The selection cycles through the latest action, each node, and each blackboard key. */
static void move_by(Ui *ui, int way)
{
    const BtAgent agent = ui_agent(ui);
    const int nodes = bt_tree_node_count(agent.tree);
    Keys keys = board_keys(&agent);
    int row = ui->asked_node + 1;
    for (int i = 0; i < keys.count; i++) {
        if (keys.items[i] == ui->asked_key)
            row = 1 + nodes + i;
    }
    const int rows = 1 + nodes + keys.count;
    const BtNodeId from = ui->asked_node;
    const bool steps_over =
        way > 0 && !ui->is_unfolded && from > 0 && is_shut_subtree(agent.tree, from, from);
    row = ((steps_over ? bt_node_end(agent.tree, from) : row) + way + rows) % rows;
    ui->asked_node = row > nodes       ? BT_NO_NODE
                     : ui->is_unfolded ? row - 1
                                       : shown_node(agent.tree, row - 1, from);
    ui->asked_key = row > nodes ? keys.items[row - 1 - nodes] : BT_NO_KEY;
    free(keys.items);
}

static void walk_tree(Ui *ui, Direction direction)
{
    const BtTree *tree = ui_agent(ui).tree;
    const BtNodeId node = ui->asked_node;
    if (direction == DIRECTION_WEST) {
        ui->asked_key = BT_NO_KEY;
        ui->asked_node = node == BT_NO_NODE ? node : bt_node_parent(tree, node);
    } else if (direction == DIRECTION_EAST && node >= 0) {
        ui->asked_node = child_at(tree, node, 0);
    } else {
        move_by(ui, direction >= DIRECTION_EAST && direction < DIRECTION_WEST ? 1 : -1);
    }
}

static void leave_for(Ui *ui, int key)
{
    ui->mode = NULL;
    ui->host->press(ui, key);
}

static void press(Ui *ui, int key)
{
    ui->is_asking = true; // drawing also sets this, but a key may arrive before the next frame
    if (!ui_agent(ui).tree || key_command(key) == COMMAND_WHY)
        ui->mode = NULL;
    else if (key == PRESS_ENTER)
        facts_open(ui, ui_question(ui));
    else if (key_command(key) == COMMAND_MOVE)
        walk_tree(ui, key_direction(key));
    else if (key_command(key) == COMMAND_WAIT)
        ui->host->press(ui, key);
    else if (!ui_press_common(ui, key, ui->asked_node, ui->asked_key))
        leave_for(ui, key);
}

const Mode why_mode = {
    .press = press,
    .survives_reloads = true,
    .keys = "Up/Down ask   Right step in   Enter deeper   W all turns   x senses   e edit   +/- "
            "try   P run until",
};
