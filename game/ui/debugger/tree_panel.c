/* A creature's tree as an outline, with each node's result in the latest tick. */
#include "ai/base/numbers.h"
#include "game/ui/debugger/node_look.h"
#include "game/ui/debugger/panel.h"
#include "game/ui/term/lines.h"
#include "game/ui/term/pen.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROOMY_WIDTH = 50,
};

typedef enum {
    FOLDING_NONE,
    FOLDING_SUBTREES, // collapse the subtrees that come from other files
    FOLDING_TO_PATH,  // show only the nodes on the path to the current action, and their siblings
    FOLDING_TIGHT,    // also hide unnamed decorators on that path
} Folding;

typedef struct {
    BtNodeId node;
    int depth;
    bool is_last; // this row is the last child of its parent
    bool is_folded;
    bool is_shown;
} Row;

typedef BT_LIST(Row) Rows;

static BtNodeId asked_node(const Subject *subject)
{
    return subject->ui->is_asking ? subject->ui->asked_node : BT_NO_NODE;
}

static void add_rows(Rows *rows, const Subject *subject, BtNodeId node, int depth, Folding folding)
{
    const BtAgent *agent = &subject->agent;
    const bool is_live = folding >= FOLDING_TO_PATH && standing_of(agent, node).is_live;
    const bool is_left_out =
        folding == FOLDING_TIGHT && node > 0 && is_live && bt_node_is_plumbing(agent->tree, node);
    const bool is_folded =
        (folding >= FOLDING_SUBTREES && is_shut_subtree(agent->tree, node, asked_node(subject))) ||
        (folding >= FOLDING_TO_PATH && node > 0 && !is_live);
    if (!is_left_out)
        *BT_PUSH(*rows) = (Row){node, .depth = depth, .is_folded = is_folded};
    for (BtNodeId child = node + 1; !is_folded && child < bt_node_end(agent->tree, node);
         child = bt_node_end(agent->tree, child))
        add_rows(rows, subject, child, depth + !is_left_out, folding);
}

/* Returns the rows, folded as little as is needed to fit `height`. While the user moves through the
 * rows in "why" mode, they are not folded to fit. Caller frees. */
static Rows rows_for(const Subject *subject, int height)
{
    const Ui *ui = subject->ui;
    const bool may_fold = !ui->is_unfolded && !ui->is_asking;
    Rows rows = {0};
    for (Folding folding = ui->is_unfolded ? FOLDING_NONE : FOLDING_SUBTREES;; folding++) {
        rows.count = 0;
        add_rows(&rows, subject, 0, 0, folding);
        if (rows.count <= height || !may_fold || folding == FOLDING_TIGHT)
            break;
    }
    for (int i = 0; i < rows.count; i++) {
        int next = i + 1;
        while (next < rows.count && rows.items[next].depth > rows.items[i].depth)
            next++;
        rows.items[i].is_last = next == rows.count || rows.items[next].depth < rows.items[i].depth;
    }
    return rows;
}

static void show_row(Rows *rows, int index, int *room)
{
    if (*room > 0 && index >= 0 && index < rows->count && !rows->items[index].is_shown) {
        rows->items[index].is_shown = true;
        --*room;
    }
}

/* Chooses up to `room` rows to show: first the node `interest`, then its ancestors from the root
 * down, and then the rows nearest to that node. */
static void choose_rows(Rows *rows, const BtTree *tree, BtNodeId interest, int room)
{
    int at = 0;
    while (at + 1 < rows->count && rows->items[at + 1].node <= interest)
        at++;
    show_row(rows, at, &room);
    for (int i = 0; i < at; i++) {
        if (node_lies_within(tree, interest, rows->items[i].node))
            show_row(rows, i, &room);
    }
    for (int distance = 1; room > 0 && distance < rows->count; distance++) {
        show_row(rows, at - 2 * distance + 1, &room);
        show_row(rows, at + distance, &room);
        show_row(rows, at - 2 * distance, &room);
    }
}

/* Draws the lines that join a row to its ancestors. `ancestors` holds the ancestor row at each
 * depth. The leftmost lines are left out if space is short. */
static void draw_guides(Pen *pen, Paper paper, const Row *const *ancestors, const Row *row)
{
    const Style style = {INK_FAINT, paper, .shade = SHADE_SOFT};
    const int width = pen->end - pen->x;
    const int step = width < ROOMY_WIDTH ? 2 : 3;
    for (int depth = bt_max(1, row->depth + 1 - width / 2 / step); depth < row->depth; depth++)
        pen_write(pen, style, "%s%*s", ancestors[depth]->is_last ? " " : "│", step - 1, "");
    if (row->depth > 0)
        pen_write(pen, style, "%-*s", (int)strlen("└─") + step - 2, row->is_last ? "└─" : "├─");
}

/* Writes a space and the text, but only if all of it fits before `end`. */
static void write_if_it_fits(Pen *pen, Style style, const char *text, int end)
{
    if (*text && pen->x + 1 + text_width(text) <= end)
        pen_write(pen, style, " %s", text);
}

/* Returns the row's background, which is highlighted on the path to the current action. */
static Paper paper_of(const BtAgent *agent, const Row *row)
{
    return row->node > 0 && standing_of(agent, row->node).is_live ? PAPER_BAR : PAPER_PLAIN;
}

/* Draws the node's title, and then its result or condition. That second text starts at `column`, or
 * earlier if it needs the room. */
static void draw_node(Pen pen, const Subject *subject, const Row *row, int column)
{
    const BtAgent *agent = &subject->agent;
    const Standing standing = standing_of(agent, row->node);
    const Paper paper = paper_of(agent, row);
    char *title = node_title(agent->tree, row->node);
    char *condition = node_condition(agent->tree, row->node);
    char *outcome = node_outcome(agent, row->node, row->is_folded);
    Style style = label_style(standing);
    style.paper = paper;
    style.is_reversed = row->node == asked_node(subject);
    pen_write(&pen, (Style){standing.ink, paper, .is_bold = true}, "%s ", standing_sign(standing));
    pen_write_or_cut(&pen, style, title);

    const BtNodeType *type = bt_node_type(agent->tree, row->node);
    const bool names_type = type->role == BT_COMPOSITE && bt_node_name(agent->tree, row->node);
    const char *second = *outcome ? outcome : condition;
    const int latest_start = pen.end - text_width(second);
    const int start = latest_start > pen.x + 1 ? bt_min(column, latest_start) : column;
    write_if_it_fits(&pen, (Style){INK_FAINT, .paper = paper}, names_type ? type->name : "",
                     start - 1);
    pen.x = bt_max(pen.x + 1, start);
    const bool is_quiet = !*outcome || standing.mark == 'x';
    pen_write_or_cut(&pen, (Style){is_quiet ? INK_GRAY : standing.ink, .paper = paper}, second);
    free(outcome);
    free(condition);
    free(title);
}

static int least_rows(BT_UNUSED const Subject *subject)
{
    return 1;
}

static int rows_taken(const Subject *subject, int most)
{
    Rows rows = rows_for(subject, most);
    free(rows.items);
    return bt_min(rows.count + 1, most); // plus one row for the legend
}

static void draw(const Subject *subject, Box box)
{
    if (bt_tree_node_count(subject->agent.tree) == 0) {
        draw_wrapped(box, 0, INKED(INK_FAINT), "It has no tree.");
        return;
    }
    const BtAgent *agent = &subject->agent;
    const BtNodeId asked = asked_node(subject);
    Rows rows = rows_for(subject, box.height);
    choose_rows(&rows, agent->tree, asked != BT_NO_NODE ? asked : bt_trace_decider(agent->trace),
                box.height);

    const Row **ancestors = bt_allocate(rows.count, sizeof(const Row *));
    int line = 0;
    for (int i = 0; i < rows.count; i++) {
        const Row *row = ancestors[rows.items[i].depth] = &rows.items[i];
        if (!row->is_shown)
            continue;
        int hidden = 0;
        while (i + hidden + 1 < rows.count && !row[hidden + 1].is_shown)
            hidden++;
        draw_fill((Box){box.x, box.y + line, box.width, 1}, (Style){.paper = paper_of(agent, row)});
        Pen pen = pen_at(box, line++);
        if (hidden > 0)
            pen_write_right(&pen, INKED(INK_FAINT), "▼%d", hidden);
        draw_guides(&pen, paper_of(agent, row), ancestors, row);
        draw_node(pen, subject, row, box.x + box.width / 2);
    }
    Pen pen = pen_at(box, line);
    if (pen.end - pen.x >= text_width(MARKS_LEGEND))
        pen_write(&pen, INKED(INK_FAINT), MARKS_LEGEND);
    else
        pen_write(&pen, INKED(INK_FAINT), "✓ done ✗ failed ▶ running · not reached");
    free(ancestors);
    free(rows.items);
}

const Panel tree_panel = {least_rows, rows_taken, draw};
