#include "game/ui/modes/modes.h"

#include "game/content/meter.h"
#include "game/session/controls.h"
#include "game/ui/debugger/ui_state.h"
#include "game/ui/modes/state.h"
#include "game/ui/panels/panels.h"

static void choose_at(Ui *ui, Cell cell)
{
    const Actor *actor = actor_shown_at(ui_world(ui), cell, view_reveals_all(&ui->play->view));
    if (actor && species_of(ui_world(ui), actor)->tree) {
        ui_choose_actor(ui, actor);
        ui->shows_overlay = true;
    }
}

/* Continues any multi-turn action that the controls have started. */
static void follow_controls(Ui *ui)
{
    Controls *controls = &ui->play->view.controls;
    const int most_turns = controls->auto_action.turns_left;
    while (controls->auto_action.command != COMMAND_NONE) {
        guide_follow(ui, PRESS_NONE);
        auto_action_continue(controls, ui_game(ui));
        if (!meter_show("turns at most", most_turns - controls->auto_action.turns_left, most_turns))
            controls->auto_action.command = COMMAND_NONE;
    }
    meter_hide();
    if (*controls->notice)
        ui_notify(ui, INK_ORANGE, "%s", controls->notice);
}

/* Walks the player to the clicked cell, or else describes the cell. A click never attacks, and
 * never moves the player while a past turn is in view. */
static void travel_or_describe(Ui *ui, Cell cell)
{
    const World *world = ui_world(ui);
    const bool may_travel = !ui->mode && ui->play->view.controls.asking == ASKING_NOTHING &&
                            world->outcome == OUTCOME_PLAYING &&
                            !timeline_is_in_past(ui_game(ui)->timeline) &&
                            !actor_shown_at(world, cell, false);
    if (may_travel && auto_action_travel(&ui->play->view.controls, ui_game(ui), cell)) {
        rerun_release(&ui->play->view.rerun);
        follow_controls(ui);
        return;
    }
    char *description = describe_cell(&ui->play->view, cell);
    ui_notify(ui, INK_PLAIN, "%s", description);
    free(description);
}

static void click(Ui *ui, int x, int y)
{
    const Cell cell = camera_cell_at(&ui->play->view.camera, x, y);
    if (!camera_shows(&ui->play->view.camera, cell) ||
        !level_contains(world_level(ui_world(ui)), cell))
        return;
    char *as_candidate = view_candidate_text(&ui->play->view, cell);
    if (ui->play->view.controls.asking == ASKING_PLACE)
        ui->play->view.controls.cursor = cell;
    else if (as_candidate)
        ui_notify(ui, INK_YELLOW, "%s", as_candidate);
    else if (ui->shows_overlay || !ui_world(ui)->player)
        choose_at(ui, cell);
    else
        travel_or_describe(ui, cell);
    free(as_candidate);
}

bool ui_press_on_creature(Ui *ui, int key, BtNodeId node, BtKey board_key)
{
    const Command command = key_command(key);
    View *view = &ui->play->view;
    if (command == COMMAND_LAYER || command == COMMAND_ITS_VIEW) {
        if (command == COMMAND_ITS_VIEW && game_hides_unseen(view->game))
            ui_notify(ui, INK_GRAY, "That would show what you have not seen. Press * to allow it.");
        else if (command == COMMAND_ITS_VIEW)
            view->shows_its_view = !view->shows_its_view || !ui->shows_overlay;
        else if (ui->shows_overlay)
            view_next_layer(view);
        ui->shows_overlay = true;
        return true;
    }
    if (command == COMMAND_REVEAL) {
        view->game->is_revealed = !view->game->is_revealed || !ui->shows_overlay;
        ui->shows_overlay = true;
        return true;
    }
    if (command == COMMAND_KEEP_NUMBER) {
        keep_numbers(ui);
        return true;
    }
    if (!command_has(command, KEY_NEEDS_CREATURE))
        return false;
    if (!ui_study_somebody(ui))
        return true;
    if (command == COMMAND_EDIT)
        edit_node(ui, node);
    else if (command == COMMAND_KEEP_TEST)
        keep_as_test(ui, node);
    else if (command == COMMAND_BREAKPOINT)
        running_to_breakpoint(ui, node, board_key);
    else
        edit_number(ui, node, (command == COMMAND_MORE) - (command == COMMAND_LESS));
    return true;
}

static void rerun(Ui *ui)
{
    const Timeline *timeline = ui_game(ui)->timeline;
    game_rerun(ui_game(ui), rerun_first_turn(ui_game(ui)->timeline, &ui->play->view.rerun),
               &ui->play->view.rerun);
    // Clear the flag that says the user interrupted the rerun, since the verdict already reports
    // that.
    meter_take_stop();
    const Actor *actor = world_actor(ui_world(ui), ui->play->view.rerun.who);
    if (actor && game_actor_to_study(ui_game(ui), actor->id)) {
        ui_choose_actor(ui, actor);
        ui->shows_overlay = true;
    }
    ui_notify(ui, INK_YELLOW, "%s%s", ui->play->view.rerun.verdict,
              timeline_is_in_past(timeline) && !timeline_is_cut_short(timeline)
                  ? " Press ] to see the rest."
                  : "");
}

static void carry_out(Ui *ui, int key)
{
    switch (key_command(key)) {
    case COMMAND_OVERLAY:
        ui->shows_overlay = !ui->shows_overlay;
        if (ui->shows_overlay && ui_chosen(ui) && !is_in_view(ui_world(ui), ui_chosen(ui)))
            ui_choose(ui, 0);
        break;
    case COMMAND_WHY:
        why_begin(ui);
        break;
    case COMMAND_JUMP:
        travel_ask_turn(ui);
        break;
    case COMMAND_RERUN:
        rerun(ui);
        break;
    case COMMAND_SUGGEST:
        guide_suggest(ui);
        break;
    case COMMAND_SHOW_CHECK:
        guide_show_check(ui);
        break;
    case COMMAND_LET_RUN:
        running_begin(ui);
        break;
    case COMMAND_AUTOPILOT:
        running_on_autopilot(ui);
        break;
    case COMMAND_MENU:
        menu_open(ui);
        break;
    case COMMAND_SANDBOX:
        sandbox_open(ui);
        break;
    case COMMAND_SAVE:
        ui_save(ui);
        break;
    case COMMAND_LOG:
        open_log_page(ui);
        break;
    case COMMAND_HELP:
        open_help_page(ui);
        break;
    case COMMAND_QUIT:
        ui_ask_to_quit(ui);
        break;
    default:
        if (!ui_press_common(ui, key, BT_NO_NODE, BT_NO_KEY) && key != PRESS_ESCAPE)
            ui_notify(ui, INK_GRAY, "That key does nothing here. Press ? for the keys.");
    }
}

/* Handles a key without asking the user to confirm a change to the past. The later turns are lost
 * only if the key makes the player act. */
static void play_key_unasked(Ui *ui, int key)
{
    Controls *controls = &ui->play->view.controls;
    if (controls_would_act(controls, key))
        rerun_release(&ui->play->view.rerun);
    const bool is_looking =
        controls->asking == ASKING_PLACE && controls->action.kind == ACTION_NONE;
    if (key_command(key) == COMMAND_WHY && view_is_pointing(&ui->play->view)) {
        facts_open(ui, view_question(&ui->play->view));
        controls->asking = ASKING_NOTHING;
        return;
    }
    // Keep showing the scores of the `pick` node that the user asked about.
    if (key_command(key) == COMMAND_LOOK)
        ui->play->view.layer = view_layer(&ui->play->view);
    if (is_looking && key == PRESS_ENTER)
        choose_at(ui, controls->cursor);
    if (controls_press(controls, ui_game(ui), key))
        follow_controls(ui);
    else
        carry_out(ui, key);
}

static bool would_change_past(const Ui *ui, int key)
{
    const bool takes_over =
        (key_command(key) == COMMAND_SANDBOX || key_command(key) == COMMAND_AUTOPILOT) &&
        ui->play->view.controls.asking == ASKING_NOTHING;
    return timeline_is_in_past(ui_game(ui)->timeline) &&
           (takes_over || controls_would_change(&ui->play->view.controls, ui_game(ui), key));
}

void ui_play_key(Ui *ui, int key)
{
    // The key that opens the timeline also means "run east", so on the map it opens the timeline
    // only if there is no player.
    if (key_command_in(KEY_GROUP_DIAGRAM, key) == COMMAND_TIMELINE && !ui_world(ui)->player &&
        ui->play->view.controls.asking == ASKING_NOTHING)
        timeline_view_open(ui, BT_NO_NODE);
    else if (would_change_past(ui, key))
        ask_yes_or_no(ui, "Acting in the past starts a new future, and the old one is lost. Go on?",
                      play_key_unasked, key);
    else
        play_key_unasked(ui, key);
}

/* On the main screen, the mouse wheel moves through the overlay's rows, or scrolls back through the
 * messages. */
static void use_wheel(Ui *ui, TerminalEvent event)
{
    const Box map = ui->play->view.camera.box;
    if (ui->shows_overlay && event.x >= map.x + map.width && event.y <= map.y + map.height)
        why_begin(ui);
    else if (event.key == PRESS_WHEEL_UP)
        open_log_page(ui);
    if (ui->mode)
        ui->mode->press(ui, event.key);
}

static void press_on_map(Ui *ui, TerminalEvent event)
{
    if (event.key == PRESS_CLICK)
        click(ui, event.x, event.y);
    else if (event.key == PRESS_WHEEL_UP || event.key == PRESS_WHEEL_DOWN)
        use_wheel(ui, event);
    else
        ui_play_key(ui, event.key);
}

void ui_press(Ui *ui, TerminalEvent event)
{
    const bool is_wheel = event.key == PRESS_WHEEL_UP || event.key == PRESS_WHEEL_DOWN;
    if (event.key == PRESS_RELEASE || event.key == PRESS_DRAG) {
        ui_route(ui, event);
        guide_follow(ui, PRESS_NONE);
        return;
    }
    if (is_wheel && ui->play->view.controls.asking != ASKING_NOTHING)
        return;
    if (ui->play->guide.is_playing_scene) {
        guide_finish_scene(ui);
        guide_follow(ui, PRESS_NONE);
        return;
    }
    bt_text_clear(&ui->notice);

    if (event.key == PRESS_ESCAPE && ui->mode && !ui->mode->leave)
        ui->play->view.controls.asking = ASKING_NOTHING;
    if (!ui_route(ui, event))
        press_on_map(ui, event);
    // A map that is being built stays on turn 0, so every dialog leads back to the brush.
    ui->play->sandbox.is_building &= ui_world(ui)->turn == 0;
    ui->play->view.shows_all = ui->play->sandbox.is_building;
    if (ui->play->sandbox.is_building && !ui->mode && !ui->screen)
        brush_resume(ui);
    guide_follow(ui, event.key);
}
