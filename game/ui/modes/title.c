/* The title screen: the main menu, under a scene that plays itself. */
#include "game/ui/modes/modes.h"

#include "game/session/editor.h"
#include "game/ui/debugger/node_look.h"
#include "game/ui/debugger/panel.h"
#include "game/ui/modes/state.h"
#include "game/ui/panels/panels.h"

enum {
    MOST_WIDTH = 116,
    MOST_HEIGHT = 30,
    CAPTION_ROWS = 2,
    LABEL_WIDTH = 10,
    MICROSECONDS = 1000000,
};

static const Opening *opening_of(const Ui *ui)
{
    return &ui_game(ui)->map->opening;
}

static const Shot *current_shot(const Ui *ui)
{
    return &opening_of(ui)->shots.items[ui->play->title.shot];
}

static void restart(Ui *ui)
{
    const AgentId chosen = ui_chosen_id(ui);
    game_restart(ui_game(ui), ui_world(ui)->seed);
    view_watch_game(&ui->play->view);
    ui_choose(ui, chosen);
}

/* Applies the node edit that this part of the title scene asks for. The edit is made in memory
 * only, so no file is written. */
static void edit_node_of_shot(Ui *ui, const Shot *shot, const BtTree *tree)
{
    BT_LIST(BtSetting) settings = {0};
    BtArena arena = {0};
    BT_EACH_JSON (field, shot->set)
        *BT_PUSH(settings) =
            (BtSetting){{field->name}, bt_arena_adopt(&arena, bt_json_print(field))};
    const BtNodeId node = bt_tree_find_node(tree, shot->node);
    const BtEdit edit = {BT_EDIT_SET, node, .settings = settings.items,
                         .setting_count = settings.count};
    const BtEdited edited = node == BT_NO_NODE ? (BtEdited){0} : bt_tree_edit(tree, &edit);
    Game *game = ui_game(ui);
    if (edited.text)
        reloader_load_again(&game->reloader, game->content, bt_tree_file_path(tree, edited.file),
                            edited.text);
    game_adopt_trees(game);
    free(edited.text);
    free(settings.items);
    bt_arena_release(&arena);
}

static void begin_shot(Ui *ui, int index)
{
    Title *title = &ui->play->title;
    title->shot = index;
    const Shot *shot = current_shot(ui);
    title->turns_left = shot->turns;
    title->script = (Script){.keys = shot->keys};
    if (index == 0)
        editor_drop_trials(ui_game(ui));
    if (shot->set && ui_agent(ui).tree)
        edit_node_of_shot(ui, shot, ui_agent(ui).tree);
    if (index == 0 || shot->restart)
        restart(ui);
}

/* Plays one turn of the title scene, or starts its next shot. Returns the microseconds to wait: a
 * shot's duration is split evenly among its opening frame and its turns. */
static int64_t play_on(Ui *ui)
{
    Title *title = &ui->play->title;
    if (title->turns_left-- > 0)
        script_play_turn(&title->script, ui_game(ui));
    else
        begin_shot(ui, title->has_begun ? (title->shot + 1) % opening_of(ui)->shots.count : 0);
    title->has_begun = true;
    return (int64_t)(current_shot(ui)->seconds * MICROSECONDS) / (current_shot(ui)->turns + 1);
}

static void draw_mind(Ui *ui, Box box)
{
    Subject subject = {ui, ui_agent(ui), .is_roomy = true};
    if (!subject.agent.tree)
        return;
    const char *node = current_shot(ui)->node;
    ui->is_asking = node != NULL;
    ui->asked_node = node ? bt_tree_find_node(subject.agent.tree, node) : BT_NO_NODE;
    BtTrace *blank = subject.agent.trace ? NULL : bt_trace_create(subject.agent.tree);
    subject.agent.trace = blank ? blank : subject.agent.trace;
    tree_panel.draw(&subject, box_take_top(&box, tree_panel.rows_taken(&subject, box.height)));
    box_take_top(&box, box.height > 8 ? 1 : 0);
    source_panel.draw(&subject, box);
    bt_trace_destroy(blank);
}

static void draw_choices(Ui *ui, Box box)
{
    Title *title = &ui->play->title;
    title->choices = box;
    for (int i = 0; i < TITLE_ENTRIES && !ui->mode; i++) { // an open menu hides the entries
        const MenuEntry *entry = &menu_entries[i];
        const char *detail =
            i == MENU_CONTINUE && title->last_game ? title->last_game : entry->detail;
        const MenuItem item = {(char *)entry->label, (char *)detail, .key = entry->key};
        draw_menu_item(pen_at(box, i), &item, LABEL_WIDTH, i == title->cursor);
    }
}

static void draw(Ui *ui, Box screen)
{
    const Box bar = box_take_top(&screen, 1);
    draw_fill(bar, (Style){.paper = PAPER_BAR});
    Pen pen = pen_at(box_inset(bar, 1), 0);
    pen_write(&pen, (Style){INK_YELLOW, PAPER_BAR, .is_bold = true}, "B E S T I A R Y");
    pen_write(&pen, (Style){.paper = PAPER_BAR}, "   %s", ui_game(ui)->title);

    Box box = box_inset(box_centred(screen, MOST_WIDTH, MOST_HEIGHT), 1);
    draw_notices(ui, &box, NULL);
    draw_choices(ui, box_take_bottom(&box, TITLE_ENTRIES));
    draw_rule(box_take_bottom(&box, 1), 0, NULL);
    draw_with_quotes(box_take_bottom(&box, CAPTION_ROWS), 0, BOLD(INK_PLAIN), BOLD(INK_GREEN),
                     current_shot(ui)->caption);
    box_take_top(&box, 1);
    Box mind = box_take_right(&box, box.width / 2);
    mind.height--;
    draw_mind(ui, mind);
    box.width--;
    box.height--;
    draw_map(&ui->play->view, box);
}

static void press(Ui *ui, int key)
{
    Title *title = &ui->play->title;
    title->cursor = bt_clamp(title->cursor + key_list_step(key), 0, TITLE_ENTRIES - 1);
    if (key == 'q' || key_command(key) == COMMAND_QUIT)
        ui->play->leaving.has_quit = true;
    else if (key_command(key) == COMMAND_MENU)
        menu_open(ui);
    for (int i = 0; i < TITLE_ENTRIES; i++) {
        if (key == menu_entries[i].key || (key == PRESS_ENTER && i == title->cursor)) {
            menu_entries[i].open(ui);
            return;
        }
    }
}

static void mouse(Ui *ui, int x, int y, Press press)
{
    const Box choices = ui->play->title.choices;
    if (press == PRESS_CLICK && box_contains(choices, x, y))
        menu_entries[y - choices.y].open(ui);
}

static void stay(BT_UNUSED Ui *ui)
{
}

const Mode title_screen = {press,
                           draw,
                           "Up/Down move   Enter choose   m more   q quit",
                           .survives_reloads = true,
                           .beat = play_on,
                           .mouse = mouse,
                           .leave = stay};

void title_begin(Ui *ui)
{
    Title *title = &ui->play->title;
    free(title->last_game);
    *title = (Title){.last_game = menu_describe_last_game(ui)};
    title->cursor = title->last_game ? MENU_CONTINUE : MENU_CONTINUE + 1;
    ui->screen = &title_screen;
    ui->shows_overlay = true;
}
