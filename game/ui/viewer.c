#include "game/ui/viewer.h"

#include "ai/base/diagnostics.h"
#include "ai/base/numbers.h"
#include "game/narration/explain.h"
#include "game/session/keys.h"
#include "game/ui/debugger/node_look.h"
#include "game/ui/debugger/ui_state.h"
#include "game/ui/term/pen.h"

enum {
    POLL_MILLISECONDS = 100,
};

typedef struct {
    Ui ui;
    FileSource *files;
    RecordedSource *recorded; // NULL if a tree file was opened without a recording
    const char *title;
    bool follows;    // keep reading as the recorded game appends to the file
    bool is_live;    // the view stays on the latest turn
    bool is_playing; // time runs by itself
    bool has_quit;
    Box agent_list;    // where the list of agents was last drawn
    AgentId top_agent; // the agent at the top of that list
} Viewer;

static Viewer *viewer_of(const Ui *ui)
{
    return (Viewer *)ui;
}

/* --- Drawing */

static void draw_status(const Ui *ui, Box line)
{
    const Viewer *viewer = viewer_of(ui);
    const Timespan time = ui_time(ui);
    const Style plain = {INK_GRAY, .paper = PAPER_BAR};
    draw_fill(line, plain);
    Pen pen = pen_at(box_inset(line, 1), 0);
    if (viewer->recorded) {
        const bool is_live =
            viewer->is_live && !bt_recording_info(viewer->recorded->recording).is_finished;
        if (is_live)
            pen_write_right(&pen, (Style){INK_GREEN, .is_reversed = true}, " live ");
        else
            pen_write_right(&pen, plain, "of %s",
                            bt_time_text(ui->source->registry, time.last).text);
        pen_write_right(&pen, (Style){INK_PLAIN, PAPER_BAR, .is_bold = true}, " %s",
                        bt_time_text(ui->source->registry, time.now).text);
    }
    pen_write_or_cut(&pen, (Style){INK_YELLOW, PAPER_BAR, .is_bold = true}, viewer->title);
}

static void draw_heading(const Ui *ui, Box line)
{
    Pen pen = pen_at(line, 0);
    char *name = ui->source->agent_name(ui->source, ui_chosen_id(ui));
    pen_write_right(&pen, INKED(INK_FAINT), "%s",
                    bt_path_name(bt_tree_file_path(ui_agent(ui).tree, 0)));
    pen_write_or_cut(&pen, BOLD(INK_PLAIN), name);
    free(name);
}

static const char *scene_of(const Ui *ui)
{
    const RecordedSource *recorded = viewer_of(ui)->recorded;
    return recorded ? bt_recording_scene(recorded->recording, recorded->now) : "";
}

/* Draws as much as fits of the recording's text picture of the world. Returns the picture's full
 * size. */
static Box lay_out_scene(const Ui *ui, Box box)
{
    Box size = {0};
    for (const char *rest = scene_of(ui); *rest; size.height++) {
        char *line = bt_format("%.*s", (int)strcspn(rest, "\r\n"), rest);
        Pen pen = pen_at(box, size.height);
        pen_write(&pen, INKED(INK_PLAIN), "%s", line);
        size.width = bt_max(size.width, text_width(line));
        rest += strcspn(rest, "\n");
        rest += *rest == '\n';
        free(line);
    }
    return size;
}

static void draw_scene(Ui *ui, Box box)
{
    lay_out_scene(ui, box);
}

static Box scene_size(const Ui *ui)
{
    return lay_out_scene(ui, (Box){0});
}

static void draw_agents(Viewer *viewer, Box box)
{
    DebugSource *source = viewer->ui.source;
    const int count = bt_recording_info(viewer->recorded->recording).agent_count;
    const int chosen = (int)source->chosen(source);
    draw_rule(box_take_top(&box, 1), 0, "Agents");
    viewer->agent_list = box;
    viewer->top_agent =
        (AgentId)bt_max(bt_clamp((int)viewer->top_agent, chosen + 1 - box.height, chosen), 1);
    for (int row = 0; row < box.height && (int)viewer->top_agent + row <= count; row++) {
        const AgentId id = viewer->top_agent + (AgentId)row;
        const BtAgent agent = source->get_agent(source, id);
        const bool is_gone = !agent.tree || source_step(source, agent.turn, MAX_RECENT_BRANCHES) <
                                                source->timespan(source).now;
        char *name = source->agent_name(source, id);
        Pen pen = pen_at(box_inset(box, 1), row);
        if (!is_gone)
            pen_write_right(&pen, INKED(branch_ink(recorded_branch(&agent))), "%s",
                            recorded_branch(&agent));
        pen_write_or_cut(
            &pen, (Style){is_gone ? INK_FAINT : INK_PLAIN, .is_reversed = (int)id == chosen}, name);
        free(name);
    }
}

/* Returns the answer to the user's "why" question or, if there is none, the main reason for the
 * agent's latest action. Caller frees. */
static char *footer_text(Ui *ui)
{
    Question question = ui_question(ui);
    question.turn = ui_time(ui).now;
    Answer answer = ui->source->ask(ui->source, question);
    char *text = ui->is_asking
                     ? bt_duplicate_text(answer.line)
                     : action_sentences(answer.question.tree, answer.facts, BT_REASON_SHORT);
    answer_release(&answer);
    return text;
}

static void draw_main(Ui *ui, Box box)
{
    Viewer *viewer = viewer_of(ui);
    draw_status(ui, box_take_top(&box, 1));
    Box foot = box_inset(box_take_bottom(&box, bt_clamp(box.height / 5, 4, 8)), 1);
    draw_rule(box_take_bottom(&box, 1), 0, NULL);
    draw_notices(ui, &foot, NULL);
    char *text = ui_agent(ui).tree ? footer_text(ui) : NULL;
    draw_answer(&foot, foot.height, text ? text : "");
    free(text);

    Box side = box_take_right(&box, bt_clamp(box.width / 2 + 2, 34, 72));
    draw_upright(side);
    draw_overlay(ui, box_take_right(&side, side.width - 2));
    const int agents = bt_recording_info(viewer->recorded->recording).agent_count;
    draw_scene(
        ui, box_take_top(&box, bt_min(scene_size(ui).height, box.height - 1 - bt_min(agents, 3))));
    draw_agents(viewer, box);
}

static const char *why_nobody(BT_UNUSED const Ui *ui)
{
    return "No agent has been ticked yet.";
}

static char *hint(const Ui *ui)
{
    const RecordedSource *recorded = viewer_of(ui)->recorded;
    const char *problem = recorded ? bt_recording_info(recorded->recording).problem : NULL;
    return problem ? bt_format("Error: %s.", problem) : NULL;
}

/* --- Key presses */

static void close_help(BT_UNUSED Ui *ui, BT_UNUSED const MenuItem *item)
{
}

static void open_help(Ui *ui)
{
    static const char *const own_keys[][2] = {
        {"Tab", "next agent, or click one"},
        {"w W", "why; the same over many ticks"},
        {"D C", "diagram and editor; timeline"},
        {"T", "unfold or fold the whole tree"},
        {"[ ]", "a tick back, forward; { } ten"},
        {":", "go to a time"},
        {"p", "play or pause; with --follow, go live"},
        {"e", "edit the tree in $EDITOR"},
        {"Q", "quit"},
    };
    const KeyGroup group = ui->screen == &diagram_screen ? KEY_GROUP_DIAGRAM : KEY_GROUP_TIMELINE;
    ask_search(ui, "Keys", close_help);
    for (int i = 0; !ui->screen && i < BT_COUNT(own_keys); i++)
        menu_add(ui, 0, own_keys[i][0], own_keys[i][1]);
    for (const KeyBinding *binding = key_bindings; ui->screen && binding->letters; binding++) {
        if (binding->group == group && binding->shown && ui_has_key(ui, binding->shown))
            menu_add(ui, 0, binding->shown, binding->help);
    }
}

static bool press_on_agent(Ui *ui, int key, BtNodeId node, BT_UNUSED BtKey board_key)
{
    if (key_command(key) != COMMAND_EDIT || !ui_study_somebody(ui))
        return false;
    const BtDiagnostics *problems = viewer_of(ui)->files->problems;
    const BtAgent agent = ui_agent(ui);
    if (problems && bt_diagnostics_errors(problems) > 0)
        open_text_editor(ui, bt_diagnostics_gravest(problems)->where);
    else if (bt_tree_node_count(agent.tree) == 0)
        open_text_editor(ui, (BtPosition){.path = bt_tree_file_path(agent.tree, 0)});
    else
        open_text_editor(
            ui, bt_node_position(agent.tree, node == BT_NO_NODE ? deciding_branch(agent) : node));
    return true;
}

static void play_or_pause(Viewer *viewer)
{
    const bool was_moving = viewer->is_live || viewer->is_playing;
    const bool is_going_on =
        viewer->follows && !bt_recording_info(viewer->recorded->recording).is_finished;
    viewer->is_live = !was_moving && is_going_on;
    viewer->is_playing = !was_moving && !is_going_on;
    if (viewer->is_live)
        travel_to(&viewer->ui, ui_time(&viewer->ui).last);
}

static void press(Ui *ui, int key)
{
    Viewer *viewer = viewer_of(ui);
    const Command command = key_command(key);
    if (command == COMMAND_QUIT)
        viewer->has_quit = true;
    else if (command == COMMAND_HELP)
        open_help(ui);
    else if (viewer->recorded && command == COMMAND_WHY)
        why_begin(ui);
    else if (viewer->recorded && command == COMMAND_WAIT)
        travel_by(ui, 1);
    else if (viewer->recorded && command == COMMAND_JUMP)
        travel_ask_turn(ui);
    else if (viewer->recorded && (command == COMMAND_LET_RUN || key == ' '))
        play_or_pause(viewer);
    else if (viewer->recorded && !ui->screen && key_list_step(key))
        ui_choose(ui, ui->source->next_agent(ui->source, ui_chosen_id(ui), key_list_step(key)));
    else if (!ui_press_common(ui, key, BT_NO_NODE, BT_NO_KEY) && key != PRESS_ESCAPE)
        ui_notify(ui, INK_GRAY, "That key does nothing here. Press ? for the keys.");
}

static void take_event(Viewer *viewer, TerminalEvent event)
{
    Ui *ui = &viewer->ui;
    const int32_t before = ui_time(ui).now;
    if (event.key != PRESS_RELEASE && event.key != PRESS_DRAG)
        bt_text_clear(&ui->notice);
    const bool is_taken = ui_route(ui, event);
    if (!is_taken && event.key != PRESS_CLICK)
        press(ui, event.key);
    else if (!is_taken && box_contains(viewer->agent_list, event.x, event.y))
        ui_choose(ui, viewer->top_agent + (AgentId)(event.y - viewer->agent_list.y));
    if (ui_time(ui).now < before ||
        (ui_time(ui).now > before && !viewer->is_live)) // pause if the user has moved in time
        viewer->is_live = viewer->is_playing = false;
}

/* --- The loop */

/* Picks up changes to the files, and advances playback. Returns false if a new recording has
 * replaced this one. While a question or a form is open, playback waits and this returns true. */
static bool let_time_pass(Viewer *viewer)
{
    Ui *ui = &viewer->ui;
    if (!ui->mode || ui->mode == &why_mode)
        file_source_poll(viewer->files);
    const BtRecordingChange change = viewer->recorded && viewer->follows
                                         ? bt_recording_update(viewer->recorded->recording)
                                         : BT_RECORDING_SAME;
    if (change == BT_RECORDING_GREW)
        viewer->recorded->revision++;
    if (viewer->is_live && !ui->mode)
        ui->source->seek(ui->source, ui_time(ui).last);
    if (viewer->is_playing && !ui->mode) {
        const int32_t now = ui_time(ui).now;
        const int32_t passed =
            (int32_t)(bt_turns_per_unit(ui->source->registry) * POLL_MILLISECONDS / 1000);
        ui->source->seek(ui->source,
                         bt_max(source_step(ui->source, now, 1), now + bt_min(passed, BT_LARGEST)));
        viewer->is_playing = ui_time(ui).now < ui_time(ui).last;
    }
    return change != BT_RECORDING_REPLACED || ui->mode;
}

static ViewerEnd run(Viewer *viewer)
{
    Ui *ui = &viewer->ui;
    bool is_current = true;
    for (int64_t last_poll = 0; is_current && !viewer->has_quit;) {
        TerminalEvent event = terminal_wait(0);
        if (event.kind == TERMINAL_IDLE) {
            ui_keep_choice(ui);
            ui_draw_frame(
                ui, draw_main,
                "Tab next   w why   D diagram   C timeline   [] time   p play   e edit   Q quit",
                true);
            event = terminal_wait(POLL_MILLISECONDS);
        }
        if (event.kind == TERMINAL_KEY)
            take_event(viewer, event);
        free(event.pasted);
        // A tree opened alone has only the diagram screen, so leaving the diagram quits.
        ui->screen = viewer->recorded || !ui->screen ? ui->screen : &diagram_screen;
        viewer->has_quit |= event.kind == TERMINAL_GONE || (!viewer->recorded && !ui->screen);
        if (clock_microseconds() - last_poll >= POLL_MILLISECONDS * 900LL) {
            last_poll = clock_microseconds();
            is_current = let_time_pass(viewer);
        }
    }
    ui_release(ui);
    return is_current ? VIEWER_QUIT : VIEWER_REPLACED;
}

static Viewer viewer_for(FileSource *files, const UiHost *host, const char *title)
{
    return (Viewer){{&files->source, host, .shows_overlay = true, .asked_node = BT_NO_NODE},
                    files,
                    .title = title};
}

ViewerEnd view_recording(RecordedSource *recorded, const char *title, bool follows)
{
    static const UiHost host = {draw_status, draw_heading,   draw_scene,
                                scene_size,  why_nobody,     hint,
                                press,       press_on_agent, " X r x +/- P "};
    Viewer viewer = viewer_for(&recorded->files, &host, title);
    viewer.recorded = recorded;
    viewer.follows = follows;
    viewer.is_live = follows && recorded->now == ui_time(&viewer.ui).last;
    return run(&viewer);
}

void view_lone_tree(FileSource *files, const char *title)
{
    static const UiHost host = {draw_status, draw_heading,   draw_scene,
                                scene_size,  why_nobody,     hint,
                                press,       press_on_agent, " X r g . w L "};
    Viewer viewer = viewer_for(files, &host, title);
    diagram_open(&viewer.ui, 0);
    run(&viewer);
}
