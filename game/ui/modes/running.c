#include "game/ui/modes/modes.h"

#include "ai/base/diagnostics.h"
#include "game/ui/debugger/ui_state.h"
#include "game/ui/modes/state.h"

#include <string.h>

enum {
    INTRO_MICROSECONDS = 8000000,
    QUICKEST_ANIMATED_TURN = 100000, // in microseconds; any faster, and animations would pile up
    LONGEST_HUNT = 5000,             // the most turns to run while waiting for a breakpoint
};

static const int turns_per_second[] = {1, 2, 4, 8, 16, 32, 100, 1000};

static BtValue watched_value(const Ui *ui, Actor *actor)
{
    const BtAgent agent = AGENT_OF(ui_world(ui), actor, NULL);
    return bt_board_get(&agent, ui->play->running.key).value;
}

/* Returns true, and shows a notice, if the breakpoint has been hit or can no longer be hit. */
static bool has_hit_breakpoint(Ui *ui)
{
    const Running *running = &ui->play->running;
    Actor *actor = ui_chosen(ui);
    const int32_t turn = ui_world(ui)->turn;
    if (!actor || actor->id != running->who ||
        species_of(ui_world(ui), actor)->tree != running->tree) {
        ui_notify(ui, INK_YELLOW, "Stopped on turn %d: that creature, or its tree, is gone.", turn);
        return true;
    }
    const ActorHistory *history = game_history(ui_game(ui), actor);
    if (running->key != BT_NO_KEY && !bt_value_same(watched_value(ui, actor), running->value))
        ui_notify(ui, INK_YELLOW, "Stopped on turn %d: %s changed.", turn,
                  bt_key_name(running->tree, running->key));
    else if (running->node != BT_NO_NODE && history &&
             bt_trace_report(history->trace, running->node).since == turn)
        ui_notify(ui, INK_YELLOW, "Stopped on turn %d: \"%s\" started.", turn,
                  bt_node_label(running->tree, running->node));
    else if (turn >= running->last_turn)
        ui_notify(ui, INK_YELLOW, "It has not happened in %d turns.", LONGEST_HUNT);
    else
        return false;
    return true;
}

/* Returns false if there is no next turn. */
static bool advance(Ui *ui)
{
    const Timeline *timeline = ui_game(ui)->timeline;
    if (timeline_is_cut_short(timeline))
        return false;
    if (timeline_is_in_past(timeline)) {
        travel_by(ui, 1);
        return true;
    }

    return script_play_turn(&ui->play->running.script, ui_game(ui));
}

bool running_shows_intro(const Ui *ui)
{
    const Map *map = ui_game(ui)->map;
    return ui->mode && ui->mode->beat && map && map->intro &&
           strcmp(bt_text_view(&ui->notice), map->intro) == 0;
}

static int64_t run_on(Ui *ui)
{
    if (running_shows_intro(ui) &&
        ui_world(ui)->turn * ui->play->running.pace >= INTRO_MICROSECONDS)
        bt_text_clear(&ui->notice);
    if (!advance(ui))
        ui->mode = NULL;
    if (ui->play->running.pace < QUICKEST_ANIMATED_TURN)
        animations_clear(&ui->play->view.animations);
    if (ui->play->running.who && has_hit_breakpoint(ui))
        ui->mode = NULL;
    return ui->play->running.pace;
}

static void set_pace(Ui *ui, int speed)
{
    ui->play->running.speed = bt_clamp(speed, 0, BT_COUNT(turns_per_second) - 1);
    ui->play->running.pace = 1000000 / turns_per_second[ui->play->running.speed];
    ui_notify(ui, INK_GRAY, "Running at %d turn%s a second.",
              turns_per_second[ui->play->running.speed], ui->play->running.speed == 0 ? "" : "s");
}

/* Stops the world because `key` was pressed, and then handles the key. A key that would make the
 * player act is dropped, since the user may have meant it for an earlier turn. */
static void stop_for(Ui *ui, int key)
{
    const Command command = key_command(key);
    ui->mode = NULL;
    if (command != COMMAND_NONE && command != COMMAND_LET_RUN && command != COMMAND_AUTOPILOT &&
        !command_has(command, KEY_PLAYS) && !ui->screen)
        ui_play_key(ui, key);
}

static void press_while_running(Ui *ui, int key)
{
    const Command command = key_command(key);
    if (command == COMMAND_MORE || command == COMMAND_LESS)
        set_pace(ui, ui->play->running.speed + (command == COMMAND_MORE ? 1 : -1));
    else if (command == COMMAND_OVERLAY)
        ui->shows_overlay = !ui->shows_overlay;
    else if (command == COMMAND_NEXT || command == COMMAND_PREVIOUS || command == COMMAND_LAYER ||
             command == COMMAND_ITS_VIEW || command == COMMAND_UNFOLD || command == COMMAND_REVEAL)
        ui_press_common(ui, key, BT_NO_NODE, BT_NO_KEY);
    else
        stop_for(ui, key);
}

static const Mode running_mode = {
    .press = press_while_running,
    .beat = run_on,
    .keys = "Space stop   +/- speed   Tab next   v layer   w why   a AI   m menu",
};

void running_begin(Ui *ui)
{
    ui->play->running.who = 0;
    ui->play->running.script = (Script){0};
    ui->mode = &running_mode;
    set_pace(ui, ui->play->running.speed);
}

void running_as_map_says(Ui *ui, const Opening *opening)
{
    Running *running = &ui->play->running;
    for (running->speed = 0; turns_per_second[running->speed] < opening->speed;)
        running->speed++;
    running_begin(ui);
    running->script = (Script){opening->keys, .has_autopilot = opening->autopilot};
}

void running_stop(Ui *ui)
{
    if (ui->mode == &running_mode)
        ui->mode = NULL;
}

void running_on_autopilot(Ui *ui)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    if (!ui_world(ui)->player) {
        ui_notify(ui, INK_GRAY, "This map has no player. Press p to let it run.");
    } else if (!game_load_autopilot(ui_game(ui), diagnostics)) {
        ui_notify(ui, INK_RED, "%s", bt_diagnostics_gravest(diagnostics)->text);
    } else {
        // In the past, the autopilot's first action discards the later turns.
        if (timeline_is_in_past(ui_game(ui)->timeline))
            game_act(ui_game(ui), (Action){.kind = ACTION_NONE});
        game_adopt_trees(ui_game(ui));
        running_begin(ui);
        ui->play->running.script.has_autopilot = true;
        ui_choose_actor(ui, world_player(ui_world(ui)));
        ui_notify(
            ui, INK_GRAY,
            "Autopilot. a shows its tree, + and - set the speed, and any playing key takes over.");
    }
    bt_diagnostics_destroy(diagnostics);
}

/* The menu item's value is a node id, or a negated blackboard key. */
static void run_until(Ui *ui, const MenuItem *item)
{
    Actor *actor = ui_chosen(ui);
    if (!actor || species_of(ui_world(ui), actor)->tree != ui->play->running.tree) {
        ui_notify(ui, INK_ORANGE, "Its tree has just been reloaded. Press P again.");
        return;
    }
    Running *running = &ui->play->running;
    running->who = actor->id;

    running->script = (Script){.has_autopilot = is_player(ui_world(ui), actor)};
    running->node = item->value >= 0 ? item->value : BT_NO_NODE;
    running->key = item->value < 0 ? -item->value : BT_NO_KEY;
    running->value = watched_value(ui, actor);
    running->last_turn = ui_world(ui)->turn + LONGEST_HUNT;
    ui->mode = &running_mode;
    ui->play->running.pace = 0;
}

void running_to_breakpoint(Ui *ui, BtNodeId node, BtKey key)
{
    const BtTree *tree = ui->play->running.tree = species_of(ui_world(ui), ui_chosen(ui))->tree;
    if (node != BT_NO_NODE || key != BT_NO_KEY) {
        run_until(ui, &(MenuItem){.value = key != BT_NO_KEY ? -key : node});
        return;
    }
    ask_choice(ui, "Run until (or pick any node or key with w, and press P)", run_until);
    for (node = 1; node < bt_tree_node_count(tree); node++) {
        if (bt_node_name(tree, node))
            menu_add(ui, node, bt_node_name(tree, node), "starts");
    }
    for (key = 1; key <= bt_tree_key_count(tree); key++) {
        if (bt_key_info(tree, key)->is_used)
            menu_add(ui, -key, bt_key_name(tree, key), "changes");
    }
}
