/* A creature's tree, with what became of each node in its latest tick. */
#include "game/ui/panels/panel.h"
#include "game/ui/term/pen.h"

typedef enum {
    FOLDING_NONE,
    FOLDING_TO_PATH, // the live path, and the siblings along it
    FOLDING_TIGHT,   // and without the nameless wrappers on that path
} Folding;

typedef struct {
    char mark;
    Ink ink;
    bool is_live; // on the way to what it is doing
} Standing;

static Standing standing_of(const BtAgent *agent, BtNodeId node)
{
    const BtReport report = bt_trace_report(agent->trace, node);
    const BtNodeId decider = bt_trace_decider(agent->trace);
    const bool has_decided = decider >= node && decider < bt_node_end(agent->tree, node);
    if (bt_is_detached(agent, node))
        return (Standing){'-', INK_BLUE, has_decided};
    if (report.is_fresh ? report.event == BT_EVENT_RAN : bt_is_running(agent, node))
        return (Standing){'>', INK_YELLOW, true};
    if (report.event == BT_EVENT_HALTED)
        return (Standing){'!', INK_MAGENTA, false};
    if (!report.is_fresh)
        return (Standing){bt_has_succeeded(agent, node) ? '+' : '.', INK_FAINT, false};
    if (report.event == BT_EVENT_DEFERRED || report.event == BT_EVENT_PAUSED)
        return (Standing){'.', INK_GRAY, false};
    return report.event == BT_EVENT_SUCCEEDED ? (Standing){'+', INK_GREEN, has_decided}
                                              : (Standing){'x', INK_RED, has_decided};
}

/* A nameless parent on the live path that decides nothing worth a row. */
static bool is_plumbing(const BtAgent *agent, BtNodeId node)
{
    return bt_node_is_plumbing(agent->tree, node) && standing_of(agent, node).is_live;
}

static BtNodeId next_row(const BtAgent *agent, BtNodeId node, Folding folding)
{
    const bool is_open = folding == FOLDING_NONE || node == 0 || standing_of(agent, node).is_live;
    node = is_open ? node + 1 : bt_node_end(agent->tree, node);
    while (folding == FOLDING_TIGHT && node < bt_tree_node_count(agent->tree) &&
           is_plumbing(agent, node))
        node++;
    return node;
}

static int count_rows(const BtAgent *agent, Folding folding)
{
    int rows = 0;
    for (BtNodeId node = 0; node < bt_tree_node_count(agent->tree);
         node = next_row(agent, node, folding))
        rows++;
    return rows;
}

static int depth_of(const BtAgent *agent, BtNodeId node, Folding folding)
{
    int depth = 0;
    for (; node > 0; node = bt_node_parent(agent->tree, node))
        depth += folding != FOLDING_TIGHT || !is_plumbing(agent, node);
    return depth;
}

/* A folded branch that failed borrows the words of the node inside it that did. */
static void describe_outcome(BtText *out, const BtAgent *agent, BtNodeId node, bool is_folded)
{
    char *visit = bt_visit_text(agent, node);
    if (!*visit && is_folded && standing_of(agent, node).mark == 'x') {
        free(visit);
        visit = bt_visit_text(agent, bt_failure_origin(agent, node));
    }
    bt_text_add_owned(out, bt_rating_text(agent, node));
    if (*visit)
        bt_text_separate(out, "; ");
    bt_text_add_owned(out, visit);
}

static void draw_row(const BtAgent *agent, BtNodeId node, Pen pen, bool is_asked, Folding folding)
{
    const Standing standing = standing_of(agent, node);
    const int width = pen.end - pen.x;
    const int indent = depth_of(agent, node, folding) * (width < 50 ? 1 : 2);
    BtText text = {0};
    pen_pad(&pen, INKED(INK_PLAIN), pen.x + (indent < width / 2 ? indent : width / 2));
    pen_write(&pen, BOLD(standing.ink), "%c ", standing.mark);
    if (bt_node_is_service(agent->tree, node))
        pen_write(&pen, INKED(INK_BLUE), "~");
    bt_text_add_owned(&text, bt_node_text(agent->tree, node));
    const Ink ink = standing.is_live ? INK_PLAIN : standing.ink == INK_FAINT ? INK_FAINT : INK_GRAY;
    pen_write(&pen, (Style){ink, .is_bold = standing.is_live, .is_reversed = is_asked}, "%s",
              bt_text_view(&text));

    bt_text_clear(&text);
    describe_outcome(&text, agent, node, folding != FOLDING_NONE && !standing.is_live);
    const int column = pen.end - width + (width < 50 ? 15 : 26);
    const int last_start = pen.end - text_width(bt_text_view(&text));
    pen_write(&pen, INKED(INK_PLAIN), " ");
    pen_pad(&pen, INKED(INK_PLAIN), column < last_start ? column : last_start);
    pen_write(&pen, INKED(standing.ink), "%s", bt_text_view(&text));
    bt_text_release(&text);
}

/* The first row to draw, so that the node of interest shows with as much above it as fits. */
static int first_row_for(const BtAgent *agent, BtNodeId interest, int height, int rows,
                         Folding folding)
{
    int row = 0;
    for (BtNodeId node = 0; node < interest; node = next_row(agent, node, folding))
        row++;
    const int shown_below = height > 1 ? 1 : 0;
    return bt_clamp(row + shown_below + 1 - height, 0, rows - height);
}

/* As little as lets it fit. */
static Folding folding_for(const Subject *subject, int height)
{
    Folding folding = FOLDING_NONE;
    while (!subject->view->is_unfolded && !subject->view->is_asking && folding < FOLDING_TIGHT &&
           count_rows(&subject->agent, folding) > height)
        folding++;
    return folding;
}

static int least_rows(BT_UNUSED const Subject *subject)
{
    return 1;
}

static int rows_taken(const Subject *subject, int most)
{
    return bt_min(count_rows(&subject->agent, folding_for(subject, most)), most);
}

static void draw(const Subject *subject, Box box)
{
    const View *view = subject->view;
    const BtAgent *agent = &subject->agent;
    const Folding folding = folding_for(subject, box.height);
    const BtNodeId asked = view->is_asking ? view->asked_node : BT_NO_NODE;
    const int rows = count_rows(agent, folding);
    const int first =
        first_row_for(agent, asked != BT_NO_NODE ? asked : bt_trace_decider(agent->trace),
                      box.height, rows, folding);
    int row = -first;
    for (BtNodeId node = 0; node < bt_tree_node_count(agent->tree) && row < box.height; row++) {
        const BtNodeId next = next_row(agent, node, folding);
        Pen pen = pen_at(box, row);
        if (row == 0 && first > 0)
            pen_write_right(&pen, INKED(INK_FAINT), "^%d", first);
        if (row == box.height - 1 && first + box.height < rows)
            pen_write_right(&pen, INKED(INK_FAINT), "v%d", rows - first - box.height);
        if (row >= 0)
            draw_row(agent, node, pen, node == asked, folding);
        node = next;
    }
}

const Panel tree_panel = {least_rows, rows_taken, draw};
