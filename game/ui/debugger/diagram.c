#include "game/ui/debugger/diagram.h"

#include "ai/base/numbers.h"
#include "game/ui/debugger/node_look.h"
#include "game/ui/debugger/ui_state.h"
#include "game/ui/term/pen.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    PAN_COLUMNS = 16,
    PAN_ROWS = 5,
};

void diagram_release(Diagram *diagram)
{
    free(diagram->folds);
    free(diagram->sought);
    *diagram = (Diagram){0};
}

static void carry_over(Diagram *diagram, const BtTree *tree)
{
    Fold *folds = bt_allocate(bt_tree_node_count(tree), sizeof *folds);
    for (BtNodeId node = 0; diagram->tree && node < bt_tree_node_count(diagram->tree); node++) {
        if (diagram->folds[node] != FOLD_AS_IT_FITS)
            folds[counterpart_of(diagram->tree, node, tree)] = diagram->folds[node];
    }
    if (diagram->tree)
        diagram->chosen = counterpart_of(diagram->tree, diagram->chosen, tree);
    free(diagram->folds);
    diagram->folds = folds;
    diagram->tree = tree;
}

const BtTree *diagram_tree(Ui *ui)
{
    Diagram *diagram = &ui->diagram;
    const BtAgent agent = ui_agent(ui);
    const AgentId id = ui_chosen_id(ui);
    if (!agent.tree)
        return NULL;
    if (id != diagram->who) {
        diagram_release(diagram);
        *diagram = (Diagram){id, .chosen = deciding_branch(agent), .position = -1};
        free(ui->tree_editing.agreed_file);
        ui->tree_editing.agreed_file = NULL;
    }
    diagram->shows_latest &= diagram->position == ui_time(ui).moment;
    diagram->position = ui_time(ui).moment;
    const BtTree *tree =
        diagram->shows_latest ? ui->source->editor->latest_tree(ui->source, id) : agent.tree;
    if (bt_tree_node_count(tree) == 0)
        return NULL;
    if (tree != diagram->tree)
        carry_over(diagram, tree);
    return tree;
}

/* The agent that the diagram shows. If the diagram shows a newer version of the tree than the agent
 * had on the turn in view, the agent gets a temporary, blank state and trace. */
typedef struct {

    BtAgent agent;
    DiagramSubject subject;
    BtMind *new_mind;
    BtTrace *blank;
} DiagramAgent;

static void open_diagram_agent(Ui *ui, DiagramAgent *shown)
{
    const BtTree *tree = diagram_tree(ui);
    *shown = (DiagramAgent){.agent = ui_agent(ui)};
    if (shown->agent.tree != tree)
        shown->agent.mind = shown->new_mind = bt_mind_create(tree, 0);
    if (shown->new_mind || !shown->agent.trace)
        shown->agent.trace = shown->blank = bt_trace_create(tree);
    shown->agent.tree = tree;
    shown->subject =
        (DiagramSubject){&shown->agent, ui->diagram.chosen, ui->diagram.folds, ui->is_unfolded};
}

static void close_diagram_agent(DiagramAgent *shown)
{
    bt_trace_destroy(shown->blank);
    free(shown->new_mind);
}

/* Moves the selection. Down picks the running child, if there is one. */
static void walk(Ui *ui, const DiagramAgent *shown, Direction direction)
{
    const BtTree *tree = shown->agent.tree;
    BtNodeId *node = &ui->diagram.chosen;
    const BtNodeId parent = bt_node_parent(tree, *node);
    if (direction == DIRECTION_SOUTH) {
        BtNodeId next = child_at(tree, *node, 0);
        for (BtNodeId child = *node + 1; child < bt_node_end(tree, *node);
             child = bt_node_end(tree, child))
            next = standing_of(&shown->agent, child).is_live ? child : next;
        *node = next;
    } else if (direction == DIRECTION_NORTH) {
        *node = bt_max(parent, 0);
    } else if (parent != BT_NO_NODE) {
        static const int steps[DIRECTION_COUNT] = {[DIRECTION_EAST] = 1,
                                                   [DIRECTION_WEST] = -1,
                                                   [DIRECTION_SOUTHEAST] = 10,
                                                   [DIRECTION_NORTHEAST] = -10,
                                                   [DIRECTION_SOUTHWEST] = BT_LARGEST,
                                                   [DIRECTION_NORTHWEST] = -BT_LARGEST};
        *node = child_at(tree, parent, position_among_siblings(tree, *node) + steps[direction]);
    }
}

static void pan(Viewport *viewport, Direction direction)
{
    const Cell step = cell_step(cell_at(0, 0), (int)direction);
    viewport->left += step.x * PAN_COLUMNS;
    viewport->top += step.y * PAN_ROWS;
    viewport->is_panned = true;
}

static void fold(Ui *ui, const DiagramAgent *shown)
{
    assert(ui->diagram.folds);
    Diagram *diagram = &ui->diagram;
    Boxes boxes = boxes_create(&shown->subject, diagram->viewport.window);
    const bool is_shut =
        boxes.boxes.items[box_of_node(&boxes, diagram->tree, diagram->chosen)].hidden > 0;
    diagram->folds[diagram->chosen] = is_shut ? FOLD_OPEN : FOLD_SHUT;
    boxes_release(&boxes);
}

/* With empty `words`, repeats the last search. */
static void find(Ui *ui, const char *words)
{
    Diagram *diagram = &ui->diagram;
    if (!diagram_tree(ui) || (!*words && !diagram->sought))
        return;
    if (*words) {
        free(diagram->sought);
        diagram->sought = bt_duplicate_text(words);
    }
    const BtNodeId found = find_node_by_words(diagram->tree, diagram->chosen, diagram->sought);
    if (found == BT_NO_NODE)
        ui_notify(ui, INK_ORANGE, "No node has \"%s\" in its name, type or condition.",
                  diagram->sought);
    else
        diagram->chosen = found;
}

/* Handles the keys that move around the diagram. Returns false for any other key. */
static bool look_round(Ui *ui, int key, Command command)
{
    if (key == PRESS_WHEEL_UP || key == PRESS_WHEEL_DOWN) {
        pan(&ui->diagram.viewport, key_direction(key));
        return true;
    }
    const bool is_arrow = key >= PRESS_ARROW && key < PRESS_BACK_TAB;
    DiagramAgent shown;
    open_diagram_agent(ui, &shown);
    ui->diagram.viewport.is_panned = false;
    if (is_arrow && key >= PRESS_SHIFTED_ARROW)
        pan(&ui->diagram.viewport, key_direction(key));
    else if (is_arrow || command == COMMAND_CHOOSE_NODE)
        walk(ui, &shown, key_direction(key));
    else if (command == COMMAND_FOLD)
        fold(ui, &shown);
    close_diagram_agent(&shown);
    return is_arrow || command == COMMAND_CHOOSE_NODE || command == COMMAND_FOLD;
}

/* Handles the main screen's keys that also work in the diagram. Commands get the chosen node only
 * if the diagram shows the tree that the agent had on the turn in view. */
static void pass_on(Ui *ui, int key)
{
    const Command command = key_command(key);
    const bool is_current = diagram_tree(ui) == ui_agent(ui).tree;
    const BtNodeId node = is_current ? ui->diagram.chosen : BT_NO_NODE;
    if (command == COMMAND_WHY) {
        ui->is_asking = true;
        ui->asked_node = node;
        ui->asked_key = BT_NO_KEY;
        facts_open(ui, ui_question(ui));
    } else if (command == COMMAND_WAIT || command == COMMAND_JUMP || command == COMMAND_RERUN ||
               command == COMMAND_SHOW_CHECK || command == COMMAND_SUGGEST ||
               command == COMMAND_MENU || command == COMMAND_HELP || command == COMMAND_SAVE ||
               command == COMMAND_QUIT) {
        ui->host->press(ui, key);
    } else if (!ui_press_common(ui, key, node, BT_NO_KEY)) {
        ui_notify(ui, INK_GRAY,
                  "That key does nothing here. ? lists the keys, and Esc goes back to the map.");
    }
}

static void press(Ui *ui, int key)
{
    const Command command = key_command_in(KEY_GROUP_DIAGRAM, key);
    if (!diagram_tree(ui) || key_command(key) == COMMAND_DIAGRAM) {
        ui->screen = NULL;
        return;
    }
    ui->diagram.places = command == COMMAND_MOVE_EARLIER ? -1 : 1;
    if (look_round(ui, key, command) || edit_tree(ui, command))
        return;
    if (command == COMMAND_FIND)
        ask_text(ui, "Find a node by its name, type or condition; Enter alone finds the next",
                 find);
    else if (command == COMMAND_LET_RUN)
        ui->host->press(ui, command_key(COMMAND_LET_RUN));
    else if (command == COMMAND_TIMELINE)
        timeline_view_open(ui, ui->diagram.chosen);
    else
        pass_on(ui, key);
}

/* Selects or drags a node. A node that is dropped on a sibling, or on a sibling's descendant, moves
 * to that sibling's position. */
static void mouse(Ui *ui, int x, int y, Press press)
{
    Diagram *diagram = &ui->diagram;
    if (!diagram_tree(ui) || press == PRESS_DRAG)
        return;
    DiagramAgent shown;
    open_diagram_agent(ui, &shown);
    BtNodeId node = diagram_node_at(&shown.subject, &diagram->viewport, x, y);
    close_diagram_agent(&shown);
    diagram->viewport.is_panned = true; // stop scrolling, so that the box stays under the pointer
    if (press == PRESS_CLICK) {
        diagram->grip = (Grip){node != BT_NO_NODE, x};
        diagram->chosen = node == BT_NO_NODE ? diagram->chosen : node;
        return;
    }

    const BtNodeId parent = bt_node_parent(diagram->tree, diagram->chosen);
    while (node > 0 && bt_node_parent(diagram->tree, node) != parent)
        node = bt_node_parent(diagram->tree, node);
    if (diagram->grip.is_held && abs(x - diagram->grip.x) > 1 && node > 0 &&
        node != diagram->chosen) {
        diagram->places = position_among_siblings(diagram->tree, node) -
                          position_among_siblings(diagram->tree, diagram->chosen);
        edit_tree(ui, COMMAND_MOVE_LATER);
    }
    diagram->grip.is_held = false;
}

/* Describes the chosen node's type, and why the node ran or did not. Caller frees. */
static char *about_chosen(Ui *ui, const DiagramAgent *shown, bool is_brief)
{
    const BtNodeType *type = bt_node_type(shown->agent.tree, ui->diagram.chosen);
    const char *stop = is_brief ? strstr(type->doc, ". ") : NULL;
    BtText text = {0};
    bt_text_format(&text, "%s%s%.*s\n", type->name, *type->doc ? ": " : "",
                   stop ? (int)(stop + 1 - type->doc) : (int)strlen(type->doc), type->doc);
    if (shown->new_mind) {
        bt_text_add(&text, "This is the tree as it is now.");
        bt_text_add(&text, ui_has_key(ui, "r") ? " r replays the last turns with it." : "");
        return bt_text_take(&text);
    }
    bt_text_add_owned(
        &text, ui_answer_line(ui, (Question){ABOUT_NODE, ui_chosen_id(ui), shown->agent.turn,
                                             shown->agent.tree, .node = ui->diagram.chosen}));
    return bt_text_take(&text);
}

static void draw(Ui *ui, Box screen)
{
    ui->host->draw_status(ui, box_take_top(&screen, 1));
    const bool is_roomy = screen.height >= 30;
    char *hint = ui->host->hint(ui);
    const int hint_height = wrapped_height(hint ? hint : "", screen.width - 2);
    const int notice_height = wrapped_height(bt_text_view(&ui->notice), screen.width - 2);
    const int needed = hint_height + bt_clamp(notice_height, 3, screen.height / 4);
    Box foot = box_inset(box_take_bottom(&screen, bt_max(is_roomy ? 5 : 0, needed)), 1);
    const Box rule = box_take_bottom(&screen, 1);
    if (!diagram_tree(ui)) {
        draw_wrapped(box_inset(screen, 1), 1, INKED(INK_FAINT),
                     ui_agent(ui).tree
                         ? "It has no tree. Press Esc, and then e to write a \"root\" in its file."
                         : ui->host->why_nobody(ui));
        free(hint);
        return;
    }

    DiagramAgent shown;
    open_diagram_agent(ui, &shown);
    draw_diagram(ui, &shown.subject, &ui->diagram.viewport, screen);
    char *name = ui->source->agent_name(ui->source, ui_chosen_id(ui));
    char *title = bt_format("%s   " MARKS_LEGEND, name);
    free(name);
    char *text = about_chosen(ui, &shown, !is_roomy);
    draw_rule(rule, 0, title);
    draw_notices(ui, &foot, hint);
    Pen last_row = pen_at(foot, foot.height - 1);
    const bool is_cut = wrapped_height(text, foot.width) > foot.height;
    draw_paragraph(&foot, false, foot.height, INKED(INK_PLAIN), text);
    if (is_cut && ui_has_key(ui, "w"))
        pen_write_right(&last_row, INKED(INK_GRAY), " ... w for more");
    free(hint);
    free(text);
    free(title);
    close_diagram_agent(&shown);
}

const Mode diagram_screen = {
    press, draw, .mouse = mouse, .survives_reloads = true,
    .keys = "Enter edit   n new   d delete   J/K move   u undo   B body   . turn   X test   ? keys "
            "  x/y/p cut, copy, paste   W wrap "
            "  Space off   z fold   / find   g run   r rerun   w why   L timeline   Esc map"};

void diagram_open(Ui *ui, BtNodeId node)
{
    if (!ui_study_somebody(ui))
        return;
    ui->mode = NULL;
    ui->screen = &diagram_screen;
    ui->diagram.shows_latest = false;
    diagram_tree(ui);
    const char *name = ui_spotlight(ui).node;
    if (name && bt_tree_node_count(ui_agent(ui).tree) > 0)
        node = strcmp(name, "root") == 0 ? 0 : bt_tree_find_node(ui_agent(ui).tree, name);
    ui->diagram.chosen = node != BT_NO_NODE ? node : deciding_branch(ui_agent(ui));
    ui->diagram.viewport.is_panned = false;
}
