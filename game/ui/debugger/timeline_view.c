#include "game/ui/debugger/timeline_view.h"

#include "ai/base/numbers.h"
#include "game/ui/debugger/node_look.h"
#include "game/ui/debugger/ui_state.h"
#include "game/ui/term/lines.h"
#include "game/ui/term/pen.h"

#include <stdlib.h>

enum {
    LABEL_WIDTH = 18,
    TICK_EVERY = 10,
};

static void make_tracks(Ui *ui)
{
    TimelineView *view = &ui->timeline_view;
    const BtTree *tree = ui_agent(ui).tree;
    view->node = tree == view->tree ? view->node : BT_NO_NODE;
    view->tree = tree;
    view->who = ui_chosen_id(ui);
    view->revision = ui_time(ui).revision;
    view->is_of_all |= !tree;
    tracks_release(&view->tracks);
    view->tracks = ui->source->tracks(ui->source, view->is_of_all ? 0 : view->who, view->node);
    for (int i = 0; i < view->tracks.rows.count; i++) {
        const Track *track = &view->tracks.rows.items[i];
        if (view->is_of_all ? track->actor == view->who
                            : track->kind == TRACK_NODE && track->node == view->node)
            view->row = i;
    }
    view->row = bt_clamp(view->row, 0, bt_max(view->tracks.rows.count - 1, 0));
}

/* Rebuilds the timeline's rows if they are out of date, and returns the chosen row or NULL. A
 * creature's rows are kept even on turns when the creature does not exist. */
static const Track *keep_up(Ui *ui)
{
    TimelineView *view = &ui->timeline_view;
    const int32_t turn = ui_time(ui).now;
    const int columns = view->tracks.turns.count;
    const bool is_outside = columns == 0 ? turn > ui_time(ui).first
                                         : turn + 1 < view->tracks.turns.items[0] ||
                                               turn > view->tracks.turns.items[columns - 1];
    if (is_outside || view->revision != ui_time(ui).revision)
        make_tracks(ui);
    const Track *track = view->tracks.rows.count > 0 ? &view->tracks.rows.items[view->row] : NULL;
    ui->source->choose(ui->source, track && view->is_of_all ? track->actor : view->who);
    return track;
}

static void go_to_news(Ui *ui, const Track *track, int way)
{
    const int32_t turn =
        track ? tracks_next_news(&ui->timeline_view.tracks, track, ui_time(ui).now, way) : -1;
    if (turn >= 0)
        travel_to(ui, turn);
    else
        ui_notify(ui, INK_GRAY, "Nothing new happens in this row %s.",
                  way > 0 ? "later" : "earlier");
}

static void move(Ui *ui, Direction direction)
{
    static const int turns[DIRECTION_COUNT] = {[DIRECTION_EAST] = 1,
                                               [DIRECTION_WEST] = -1,
                                               [DIRECTION_SOUTHEAST] = 40,
                                               [DIRECTION_NORTHEAST] = -40,
                                               [DIRECTION_SOUTHWEST] = BT_LARGEST,
                                               [DIRECTION_NORTHWEST] = -BT_LARGEST};
    const int rows = bt_max(ui->timeline_view.tracks.rows.count, 1);
    if (turns[direction] != 0)
        travel_by(ui, turns[direction]);
    else
        ui->timeline_view.row =
            bt_clamp(ui->timeline_view.row + (direction == DIRECTION_SOUTH ? 1 : -1), 0, rows - 1);
}

static void go_back(Ui *ui)
{
    keep_up(ui);
    ui->screen = ui->timeline_view.came_from;
    ui->shows_overlay = true;
}

/* Returns the "why" question for this row on the turn in view. The chosen agent must exist. */
static Question question_for(const Ui *ui, const Track *track)
{
    const BtTree *tree = ui_agent(ui).tree;
    Question question = {ABOUT_ACTION, ui_chosen_id(ui), ui_time(ui).now, .tree = tree,
                         .node = BT_NO_NODE};
    if (track->kind == TRACK_KEY)
        question.key = bt_tree_find_key(tree, track->label);
    else if (track->kind == TRACK_NODE)
        question.node = counterpart_of(ui->timeline_view.tree, track->node, tree);
    question.topic = question.key != BT_NO_KEY     ? ABOUT_KEY
                     : question.node != BT_NO_NODE ? ABOUT_NODE
                                                   : ABOUT_ACTION;
    return question;
}

static void press(Ui *ui, int key)
{
    const Track *track = keep_up(ui);
    const Command command = key_command_in(KEY_GROUP_TIMELINE, key);
    const Command usual = key_command(key);
    if (command == COMMAND_NEXT_TIME || command == COMMAND_PREVIOUS_TIME) {
        go_to_news(ui, track, command == COMMAND_NEXT_TIME ? 1 : -1);
    } else if (command == COMMAND_OTHER_ROWS) {
        ui->timeline_view.is_of_all = !ui->timeline_view.is_of_all;
        ui->timeline_view.row = 0;
        make_tracks(ui);
    } else if (command == COMMAND_TIMELINE || usual == COMMAND_TIMELINE) {
        go_back(ui);
    } else if (usual == COMMAND_WHY_RANGE && track && ui_agent(ui).tree) {
        const Question question = question_for(ui, track);
        why_ask_range(ui, question.node, question.key);
    } else if (usual == COMMAND_MOVE) {
        move(ui, key_direction(key));

    } else if (usual == COMMAND_WAIT || usual == COMMAND_JUMP || usual == COMMAND_HELP ||
               usual == COMMAND_QUIT) {
        ui->host->press(ui, key);
    } else if (!command_has(usual, KEY_NEEDS_CREATURE)) {
        const AgentId before = ui_chosen_id(ui);
        ui_press_common(ui, key, BT_NO_NODE, BT_NO_KEY);
        if (ui_chosen_id(ui) != before)
            make_tracks(ui);
    }
    keep_up(ui);
}

static void mouse(Ui *ui, int x, int y, Press press)
{
    TimelineView *view = &ui->timeline_view;
    const int row = view->top_row + y - view->cells.y;
    if (press == PRESS_RELEASE || y < view->cells.y || y >= view->cells.y + view->cells.height ||
        row >= view->tracks.rows.count)
        return;
    view->row = row;
    if (x >= view->cells.x && view->tracks.turns.count > 0)
        travel_to(ui, view->tracks.turns.items[bt_min(view->left_column + x - view->cells.x,
                                                      view->tracks.turns.count - 1)]);
    keep_up(ui);
}

/* Returns the letter to draw in column `index` of a creature's row. Each bar spells out its
 * branch's name, starting at the bar's left end or at `first`, the first visible column. */
static const char *letter_of_bar(const Track *track, int index, int first)
{
    int start = index;
    while (start > first && !track->entries[start].is_news && track->entries[start - 1].text)
        start--;
    const char *letter = track->entries[index].text;
    for (; start < index && *letter; start++)
        letter += bt_glyph_length(letter);
    return *letter ? letter : " ";
}

/* Draws column `index` of a timeline row. `first` is the first visible column. */
static void draw_entry(int x, int y, const Track *track, int index, int first, Style style)
{
    const TrackEntry entry = track->entries[index];
    const char *glyph = "·";
    style.ink = INK_FAINT;
    if (track->kind == TRACK_CREATURE && entry.text) {
        glyph = letter_of_bar(track, index, first);
        style = (Style){branch_ink(entry.text), .is_reversed = style.paper == PAPER_PLAIN,
                        .is_underlined = entry.is_news && !canvas_is_rich(), .shade = SHADE_SOFT};
    } else if (track->kind == TRACK_KEY && (entry.is_news || entry.event != BT_EVENT_NONE)) {
        glyph = !entry.is_news ? "─" : entry.event == BT_EVENT_NONE ? "○" : "◆";
        style.ink = INK_MAGENTA;
    } else if (entry.event == BT_EVENT_RAN || entry.event == BT_EVENT_SUCCEEDED) {
        glyph = entry.event == BT_EVENT_RAN ? "█" : "✓";
        style.ink = INK_GREEN;
    } else if (entry.event == BT_EVENT_HALTED || entry.event == BT_EVENT_FAILED) {
        glyph = entry.event == BT_EVENT_HALTED ? "!" : "✗";
        style.ink = entry.event == BT_EVENT_HALTED ? INK_MAGENTA : INK_RED;
        style.shade = entry.event == BT_EVENT_HALTED ? SHADE_FULL : SHADE_DIM;
    }
    draw_glyph(x, y, style, glyph);
}

static void draw_axis(const TimelineView *view, const BtRegistry *registry, Box box, int now)
{
    const TimelineTracks *tracks = &view->tracks;
    const bool has_turns = bt_turns_per_unit(registry) == 0;
    const bool has_gaps = tracks->turns.count > 0 &&
                          tracks->turns.items[tracks->turns.count - 1] - tracks->turns.items[0] >=
                              tracks->turns.count;
    for (int x = 0; x < box.width && view->left_column + x < tracks->turns.count; x++) {
        const int column = view->left_column + x;
        const int32_t turn = tracks->turns.items[column];
        const bool has_tick =
            (has_gaps ? column : turn) % TICK_EVERY == 0 && abs(column - now) > (has_turns ? 5 : 9);
        if (column != now && !has_tick)
            continue;
        Pen pen = {box.x + x, box.y, box.x + box.width};
        const Style style = column == now ? BOLD(INK_PLAIN) : INKED(INK_GRAY);
        pen_write(&pen, style, "%s", column == now ? "▼" : "╷");
        if (has_turns)
            pen_write(&pen, style, "%d", turn);
        else
            pen_write(&pen, style, "%s", bt_time_text(registry, turn).text);
    }
}

static void draw_tracks(Ui *ui, Box box)
{
    TimelineView *view = &ui->timeline_view;
    const TimelineTracks *tracks = &view->tracks;
    const int now = tracks_column(tracks, ui_time(ui).now);
    Box cells = box_take_right(&box, box.width - LABEL_WIDTH);
    view->left_column = bt_clamp(view->left_column, now + 6 - cells.width, now - 5);
    view->left_column = bt_max(bt_min(view->left_column, tracks->turns.count + 5 - cells.width), 0);
    draw_axis(view, ui->source->registry, box_take_top(&cells, 1), now);
    box_take_top(&box, 1);
    view->top_row = bt_max(bt_clamp(view->top_row, view->row + 1 - cells.height, view->row), 0);
    view->cells = cells;
    for (int row = 0; row < cells.height && view->top_row + row < tracks->rows.count; row++) {
        const Track *track = &tracks->rows.items[view->top_row + row];
        const bool is_chosen = view->top_row + row == view->row;
        Pen pen = pen_at(box_inset(box, 1), row);
        if (track->kind == TRACK_CREATURE)
            pen_write_right(&pen, INKED(INK_FAINT), "#%d", track->number);
        pen_pad(&pen, INKED(INK_PLAIN), pen.x + bt_min(track->depth, LABEL_WIDTH / 3));
        pen_write(
            &pen,
            (Style){track->kind == TRACK_KEY ? INK_MAGENTA : INK_PLAIN, .is_reversed = is_chosen},
            "%s", track->label);
        for (int x = 0; x < cells.width && view->left_column + x < tracks->turns.count; x++)
            draw_entry(cells.x + x, cells.y + row, track, view->left_column + x, view->left_column,
                       (Style){.paper = view->left_column + x == now
                                            ? (is_chosen ? PAPER_BLUE : PAPER_WALL)
                                            : PAPER_PLAIN});
    }
}

/* Explains the chosen cell of the timeline. Caller frees. */
static char *about_cell(Ui *ui, const Track *track)
{
    const BtTree *tree = ui_agent(ui).tree;
    if (!track || !tree)
        return bt_duplicate_text(track ? "It is not here on this turn. If it has died, d says why."
                                       : "Nothing has happened yet.");

    return ui_answer_line(ui, question_for(ui, track));
}

static void draw(Ui *ui, Box screen)
{
    const Track *track = keep_up(ui);
    ui->host->draw_status(ui, box_take_top(&screen, 1));
    Box foot = box_inset(box_take_bottom(&screen, 4), 1);
    char *name = ui->source->agent_name(ui->source, ui_chosen_id(ui));
    char *legend =
        ui->timeline_view.is_of_all
            ? bt_format("each bar is a branch that it took")
            : bt_format("%s   █ running  ✓ done  ✗ failed  ! interrupted  ◆ set  ○ lost", name);
    char *text = about_cell(ui, track);
    draw_rule(box_take_bottom(&screen, 1), 0, legend);
    draw_tracks(ui, screen);
    draw_notices(ui, &foot, NULL);
    draw_answer(&foot, foot.height, text);
    free(text);
    free(legend);
    free(name);
}

void timeline_view_open(Ui *ui, BtNodeId node)
{
    static const Mode timeline_screen = {press, draw, .mouse = mouse, .leave = go_back,
                                         .keys = "Arrows row, turn   n/N next, previous   c "
                                                 "creatures   W all turns   D diagram   Esc back"};
    if (!ui_study_somebody(ui))
        return;
    const BtTree *tree = ui_agent(ui).tree;
    tracks_release(&ui->timeline_view.tracks);
    ui->timeline_view = (TimelineView){
        .tree = ui->screen ? ui->diagram.tree : tree, .node = node, .came_from = ui->screen};
    make_tracks(ui);
    ui->mode = NULL;
    ui->screen = &timeline_screen;
}
