/* The JSON of the node that is running, or that is asked about, with the lines round it. */
#include "game/ui/debugger/node_look.h"
#include "game/ui/debugger/panel.h"
#include "game/ui/term/pen.h"

#include "ai/base/file.h"

#include <string.h>

enum {
    LEAST_ROWS = 3, // with its heading
    MOST_ROWS = 12,
    NUMBER_WIDTH = 4,
};

/* A line of the file, without its indentation. */
typedef struct {
    const char *start, *end;
    int number;
} SourceLine;

static SourceLine line_at(const char *start, int number)
{
    start += strspn(start, " \t");
    return (SourceLine){start, start + strcspn(start, "\r\n"), number};
}

static SourceLine next_line(SourceLine line)
{
    const char *feed = strchr(line.end, '\n');
    return feed && feed[1] ? line_at(feed + 1, line.number + 1) : (SourceLine){0};
}

static SourceLine find_line(const char *text, int number)
{
    SourceLine line = line_at(text, 1);
    for (SourceLine next = line; next.start && next.number <= number; next = next_line(next))
        line = next;
    return line;
}

/* The end of the string, the comment or the single character that starts at `at`. */
static const char *token_end(const char *at, const char *line_end)
{
    if (strncmp(at, "//", 2) == 0)
        return line_end;
    if (*at != '"')
        return at + bt_glyph_length(at);
    for (at++; at < line_end && *at != '"'; at++)
        at += *at == '\\' && at + 1 < line_end;
    return at < line_end ? at + 1 : line_end;
}

static Style token_style(const char *token, const char *end, bool is_current)
{
    const bool is_value = *token == '"' && end[strspn(end, " ")] != ':';
    if (is_current)
        return (Style){is_value ? INK_ORANGE : INK_PLAIN, PAPER_BAR,
                       .shade = is_value ? SHADE_FULL : SHADE_SOFT};
    return is_value ? (Style){INK_YELLOW, .shade = SHADE_DIM} : INKED(INK_FAINT);
}

/* Draws a line at the top of the box, and removes the rows used from the box. A highlighted line
 * (`is_current`) is wrapped if it is too long, and any other line is cut. */
static void draw_line(Box *box, SourceLine line, bool is_current)
{
    const Style margin = {is_current ? INK_GREEN : INK_FAINT, is_current ? PAPER_BAR : PAPER_PLAIN,
                          .is_bold = is_current};
    Box row = box_take_top(box, 1);
    draw_fill(row, margin);
    Pen pen = pen_at(row, 0);
    pen_write(&pen, margin, "%*d ", NUMBER_WIDTH - 1, line.number);
    for (const char *at = line.start; at < line.end; at = token_end(at, line.end)) {
        const char *end = token_end(at, line.end);
        char *token = bt_format("%.*s", (int)(end - at), at);
        if (is_current && box->height > 0 && pen.x + text_width(token) > pen.end) {
            row = box_take_top(box, 1);
            draw_fill(row, margin);
            pen = pen_at(row, 0);
            pen.x += NUMBER_WIDTH + 2;
        }
        pen_write_or_cut(&pen, token_style(at, end, is_current), token);
        free(token);
    }
}

static BtNodeId node_to_show(const Subject *subject)
{
    const Ui *ui = subject->ui;
    if (ui->is_asking && ui->asked_node != BT_NO_NODE)
        return ui->asked_node;
    const BtNodeId decider = bt_max(bt_trace_decider(subject->agent.trace), 0);
    return ui->is_unfolded ? decider : shown_node(subject->agent.tree, decider, BT_NO_NODE);
}

/* The last line of the node's own fields, stopping before the nodes below it. */
static int last_line_of(const BtTree *tree, BtNodeId node)
{
    const BtPosition where = bt_node_position(tree, node);
    int line = where.line;
    BT_EACH_JSON (field, bt_node_json(tree, node)) {
        if (bt_json_field(field, "type") || bt_json_field(field->first, "type"))
            return bt_max(bt_min(line, field->at.line - 1), where.line);
        if (field->at.path == where.path)
            line = bt_max(line, field->at.line);
    }
    return line;
}

static const char *text_of_file(const BtTree *tree, const char *path)
{
    for (int file = 0; file < bt_tree_file_count(tree); file++) {
        if (strcmp(bt_tree_file_path(tree, file), path) == 0)
            return bt_tree_file_text(tree, file);
    }
    return "";
}

static int least_rows(BT_UNUSED const Subject *subject)
{
    return 0;
}

static int rows_taken(const Subject *subject, int most)
{
    return most < LEAST_ROWS || bt_tree_node_count(subject->agent.tree) == 0
               ? 0
               : bt_min(most, MOST_ROWS);
}

static void draw(const Subject *subject, Box box)
{
    const BtTree *tree = subject->agent.tree;
    const BtNodeId node = node_to_show(subject);
    const BtPosition where = bt_node_position(tree, node);
    const int last = last_line_of(tree, node);
    Pen heading = pen_at(box_take_top(&box, 1), 0);
    pen_write(&heading, BOLD(INK_GRAY), "%s", bt_path_name(where.path));

    const int rows_for_node = (last - where.line + 1) * (box.width < 60 ? 3 : 2);
    const int lines_above = bt_max(box.height - rows_for_node, 0) / 2;
    SourceLine line = find_line(text_of_file(tree, where.path), where.line - lines_above);
    for (; line.start && box.height > 0; line = next_line(line))
        draw_line(&box, line, line.number >= where.line && line.number <= last);
}

const Panel source_panel = {least_rows, rows_taken, draw};
