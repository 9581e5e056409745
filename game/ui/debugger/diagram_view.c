#include "game/ui/debugger/diagram_view.h"

#include "ai/base/numbers.h"
#include "game/ui/debugger/ui_state.h"
#include "game/ui/term/lines.h"
#include "game/ui/term/pen.h"

#include <stdlib.h>

enum {
    LEAST_MAP_WIDTH = 22,
    LEAST_MAP_HEIGHT = 7,
};

typedef struct {
    int x, y, width;
    Style style;
    const char *text;
} Label;

/* A diagram being drawn. Labels are collected and drawn last, so that they cover the lines. */
typedef struct {
    const DiagramSubject *subject;
    Boxes boxes;
    Lines lines;
    BT_LIST(Label) labels;
} Drawing;

static Box in_view(const Viewport *viewport)
{
    return (Box){viewport->left, viewport->top, viewport->window.width, viewport->window.height};
}

/* Takes ownership of `text`. Text wider than `width` is cut, and ends in an ellipsis. */
static void add_label(Drawing *drawing, int x, int y, int width, Style style, char *text)
{
    const bool is_cut = text_width(text) > width;
    *BT_PUSH(drawing->labels) =
        (Label){x, y, width, style, bt_arena_adopt(&drawing->boxes.texts, text)};
    if (is_cut)
        *BT_PUSH(drawing->labels) = (Label){x + width - 1, y, 1, style, "…"};
}

static void add_box(Drawing *drawing, const NodeBox *box, Box frame)
{
    const Standing standing = box->standing;
    const bool is_chosen = box->node == drawing->subject->chosen;
    lines_add_frame(&drawing->lines, frame, standing.is_live ? STROKE_HEAVY : STROKE_LIGHT,
                    standing.is_live ? INK_GREEN
                    : is_chosen      ? INK_PLAIN
                                     : INK_FAINT);
    const Box inside = box_inset(frame, 2);
    Style style = label_style(standing);
    style.is_reversed = is_chosen;
    add_label(drawing, inside.x, inside.y + 1, 1, BOLD(standing.ink),
              bt_duplicate_text(standing_sign(standing)));
    add_label(drawing, inside.x + 2, inside.y + 1, inside.width - 2, style,
              bt_duplicate_text(box->title));
    for (int i = 0; i < box->caption_count; i++)
        add_label(drawing, inside.x, inside.y + 2 + i, inside.width, INKED(box->captions[i].ink),
                  bt_duplicate_text(box->captions[i].text));
    if (box->hidden > 0)
        add_label(drawing, middle_of(frame) - 1, frame.y + frame.height - 1, frame.width / 2,
                  INKED(INK_GRAY), bt_format("+%d", box->hidden));
}

/* Draws an edge down from a parent, across on `row`, and down to a child. */
static void add_edge(Drawing *drawing, Box parent, Box child, int row, bool is_live)
{
    const Stroke stroke = is_live ? STROKE_HEAVY : STROKE_LIGHT;
    const Ink ink = is_live ? INK_GREEN : INK_FAINT;
    lines_add(&drawing->lines, middle_of(parent), parent.y + parent.height - 1, middle_of(parent),
              row, stroke, ink);
    lines_add(&drawing->lines, middle_of(parent), row, middle_of(child), row, stroke, ink);
    lines_add(&drawing->lines, middle_of(child), row, middle_of(child), child.y, stroke, ink);
}

/* The next free column for an arrow on a state's box, alternating outwards from the middle. */
static int take_port(Drawing *drawing, BtNodeId state)
{
    const int index = box_of_node(&drawing->boxes, drawing->subject->agent->tree, state);
    const int port = --drawing->boxes.boxes.items[index].ports;
    return middle_of(drawing->boxes.slots.items[index].box) + (port / 2 + 1) * (port % 2 ? -2 : 2);
}

/* Draws an arrow up from one state, across on its own row, and down into another. `top` is the
 * states' top row. */
static void add_arrow(Drawing *drawing, BtArrow arrow, bool is_from_any, int row, int top)
{
    const Ink ink = arrow.is_taken ? INK_GREEN : INK_GRAY;
    const Stroke stroke = arrow.is_taken ? STROKE_HEAVY : STROKE_LIGHT;
    const int to = take_port(drawing, arrow.to);
    const int from = is_from_any ? to + 1 : take_port(drawing, arrow.from);
    if (!is_from_any)
        lines_add(&drawing->lines, from, top, from, row, stroke, ink);
    lines_add(&drawing->lines, from, row, to, row, stroke, ink);
    lines_add(&drawing->lines, to, row, to, top - 1, stroke, ink);
    add_label(drawing, to, top - 1, 1, INKED(ink), bt_duplicate_text("▼"));

    // Put the label on the line if it fits, and otherwise on the side that has room.
    char *label = bt_format(" %s%s ", is_from_any ? "any: " : "", arrow.label);
    const int width = text_width(label);
    const int left = bt_min(from, to);
    const int right = bt_max(from, to);
    const int edge = drawing->lines.left + drawing->lines.box.width;
    const bool goes_left = right + width >= edge && left - drawing->lines.left > edge - right;
    const int x = width < right - left - 1 ? (left + right - width) / 2 + 1
                  : goes_left              ? bt_max(left - width, drawing->lines.left)
                                           : right + 1;
    add_label(drawing, x, row, x < left ? left - x : width,
              INKED(arrow.is_taken ? INK_GREEN : INK_CYAN), label);
    free(arrow.label);
}

static void add_family(Drawing *drawing, int index)
{
    const Slot *slots = drawing->boxes.slots.items;
    const BtNodeId node = drawing->boxes.boxes.items[index].node;
    const int top = slots[index + 1].box.y;
    const int row = top - bt_max(slots[index].room_below, 1);
    int arrows = 0;
    for (BtArrow arrow;
         arrows < MOST_ARROWS && bt_node_arrow(drawing->subject->agent, node, arrows, &arrow);
         arrows++)
        add_arrow(drawing, arrow, arrow.from == node, row + 1 + arrows, top);

    for (int child = index + 1; child < slots[index].end; child = slots[child].end) {
        const NodeBox *box = &drawing->boxes.boxes.items[child];
        // If a state machine's transitions are drawn as arrows, only one state gets an edge to the
        // machine's box: the current state, or the first state if the machine has not started.
        const bool is_idle_first =
            !drawing->boxes.boxes.items[index].standing.is_live && child == index + 1;
        if (arrows == 0 || box->standing.is_live || is_idle_first ||
            bt_node_is_service(drawing->subject->agent->tree, box->node))
            add_edge(drawing, slots[index].box, slots[child].box, row, box->standing.is_live);
    }
}

/* The scroll offset on one axis. A diagram that does not fit is scrolled just enough to show the
 * chosen box. */
static int scroll_for(int scroll, int room, int whole, int start, int length, int margin)
{
    if (whole <= room)
        return 0;
    margin = bt_clamp(margin, 0, bt_max((room - length) / 2, 0));
    scroll = bt_min(bt_max(scroll, start + length + margin - room), start - margin);
    return bt_clamp(scroll, 0, whole - room);
}

/* Slides the root sideways above its children, to keep it in view. */
static void slide_root(Boxes *boxes, const Viewport *viewport)
{
    Box *root = &boxes->slots.items[0].box;
    root->x = bt_max(bt_min(root->x, viewport->left + viewport->window.width - root->width - 4),
                     viewport->left + 2);
}

static void follow_chosen(const Drawing *drawing, Viewport *viewport)
{
    const Box whole = drawing->boxes.size;
    const Box window = viewport->window;
    const DiagramSubject *subject = drawing->subject;
    const Box chosen =
        drawing->boxes.slots
            .items[box_of_node(&drawing->boxes, subject->agent->tree, subject->chosen)]
            .box;
    if (viewport->is_panned) {
        viewport->left = bt_clamp(viewport->left, 0, bt_max(whole.width - window.width, 0));
        viewport->top = bt_clamp(viewport->top, 0, bt_max(whole.height - window.height, 0));
    } else {
        viewport->left = scroll_for(viewport->left, window.width, whole.width, chosen.x,
                                    chosen.width, window.width / 3);
        viewport->top = scroll_for(0, window.height, whole.height, chosen.y, chosen.height,
                                   chosen.y > window.height - 6 ? 4 : 1);
    }
    if (whole.width < window.width)
        viewport->left = (whole.width - window.width) / 2;
}

static bool is_blank(const Drawing *drawing, Box area)
{
    const Lines *lines = &drawing->lines;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            if (lines->cells[y * lines->box.width + x].inked_by != STROKE_NONE)
                return false;
        }
    }
    for (int i = 0; i < drawing->labels.count; i++) {
        const Label *label = &drawing->labels.items[i];
        if (boxes_overlap(area,
                          (Box){label->x - lines->left, label->y - lines->top, label->width, 1}))
            return false;
    }
    return true;
}

/* Returns the largest empty corner of the diagram, where the game's map can be drawn. Returns an
 * empty box if there is none. */
static Box free_corner(const Drawing *drawing, Box scene)
{
    const Box window = drawing->lines.box;
    for (int eighths = 4; eighths >= 1; eighths--) {
        const int width =
            bt_max(bt_min(window.width * eighths / 8, scene.width + 4), LEAST_MAP_WIDTH);
        const int height =
            bt_max(bt_min(window.height * eighths / 8, scene.height + 2), LEAST_MAP_HEIGHT);
        for (int corner = 0; corner < 4 && width <= window.width && height <= window.height;
             corner++) {
            const Box area = {corner % 2 ? window.width - width : 0,
                              corner < 2 ? window.height - height : 0, width, height};
            if (is_blank(drawing, area))
                return (Box){window.x + area.x, window.y + area.y, width, height};
        }
    }
    return (Box){0};
}

/* Marks the sides on which the diagram continues off screen. */
static void mark_edges(const Viewport *viewport, Box whole)
{
    const Box window = viewport->window;
    const int right = window.x + window.width - 1;
    const int bottom = window.y + window.height - 1;
    if (viewport->left > 0)
        draw_glyph(window.x, window.y, BOLD(INK_BLUE), "◀");
    if (viewport->left + window.width < whole.width)
        draw_glyph(right, window.y, BOLD(INK_BLUE), "▶");
    if (viewport->top > 0)
        draw_glyph(right - 2, window.y, BOLD(INK_BLUE), "▲");
    if (viewport->top + window.height < whole.height)
        draw_glyph(right, bottom, BOLD(INK_BLUE), "▼");
}

void draw_diagram(Ui *ui, const DiagramSubject *subject, Viewport *viewport, Box window)
{
    Drawing drawing = {subject, .boxes = boxes_create(subject, window)};
    viewport->window = window;
    follow_chosen(&drawing, viewport);
    if (drawing.boxes.size.width > window.width)
        slide_root(&drawing.boxes, viewport);
    drawing.lines = lines_begin(window, viewport->left, viewport->top);
    for (int i = 0; i < drawing.boxes.boxes.count; i++) {
        const Slot *slot = &drawing.boxes.slots.items[i];
        if (boxes_overlap(slot->box, in_view(viewport)))
            add_box(&drawing, &drawing.boxes.boxes.items[i], slot->box);
        if (slot->end > i + 1)
            add_family(&drawing, i);
    }

    const Box scene = ui->host->scene_size(ui);
    const Box corner = scene.width > 0 ? free_corner(&drawing, scene) : (Box){0};
    lines_show(&drawing.lines);
    for (int i = 0; i < drawing.labels.count; i++) {
        const Label *label = &drawing.labels.items[i];
        lines_write(&drawing.lines, label->x, label->y, label->width, label->style, label->text);
    }
    if (corner.width > 0)
        ui->host->draw_scene(ui, draw_frame(corner, "map"));
    mark_edges(viewport, drawing.boxes.size);
    free(drawing.labels.items);
    boxes_release(&drawing.boxes);
}

BtNodeId diagram_node_at(const DiagramSubject *subject, const Viewport *viewport, int x, int y)
{
    const Box point = {x - viewport->window.x + viewport->left,
                       y - viewport->window.y + viewport->top, 1, 1};
    Boxes boxes = boxes_create(subject, viewport->window);
    if (boxes.size.width > viewport->window.width)
        slide_root(&boxes, viewport);
    BtNodeId node = BT_NO_NODE;
    for (int i = 0; i < boxes.boxes.count && boxes_overlap(point, in_view(viewport)); i++) {
        if (boxes_overlap(point, boxes.slots.items[i].box))
            node = boxes.boxes.items[i].node;
    }
    boxes_release(&boxes);
    return node;
}
