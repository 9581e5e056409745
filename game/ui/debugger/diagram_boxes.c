#include "game/ui/debugger/diagram_boxes.h"

#include "ai/base/numbers.h"
#include "ai/base/text.h"
#include "game/ui/term/lines.h"
#include "game/ui/term/pen.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAME_COLUMNS = 4, // a border and a space on each side
    BAR_LENGTH = 6,
    SMALL_TREE = 120, // a tree with more nodes never fits unfolded
};

/* A level of detail for the diagram. */
typedef struct {
    // The depth to which the tree is unfolded. The paths to the current action and to the chosen
    // node are unfolded at any depth.
    int levels;
    int title_width; // the most columns for a title
    int caption_width;
    int captions; // the most captions in a box
} Detail;

static void add_caption(Boxes *boxes, NodeBox *box, Ink ink, char *text)
{
    bt_arena_adopt(&boxes->texts, text);
    if (*text)
        box->captions[box->caption_count++] = (Caption){text, ink};
}

/* Puts a bar in front of the outcome's text: "███░░░ 4.5". */
static char *with_bar(const char *outcome, double share)
{
    BtText bar = {0};
    for (int i = 0; i < BAR_LENGTH; i++)
        bt_text_add(&bar, i < ceil(share * BAR_LENGTH) ? "█" : "░");
    bt_text_add(&bar, outcome + strcspn(outcome, " "));
    return bt_text_take(&bar);
}

static NodeBox describe(Boxes *boxes, const BtAgent *agent, BtNodeId node, bool is_open)
{
    NodeBox box = {node, standing_of(agent, node),
                   bt_arena_adopt(&boxes->texts, node_title(agent->tree, node)),
                   .hidden = is_open ? 0 : bt_node_end(agent->tree, node) - node - 1};
    const double share = bt_node_share(agent, node);
    char *outcome = node_outcome(agent, node, !is_open);
    const BtEvent event = bt_trace_report(agent->trace, node).event;
    const bool is_told_by_mark = box.standing.mark == 'x' && event != BT_EVENT_FAILED;
    if (share >= 0)
        add_caption(boxes, &box, box.standing.ink, with_bar(outcome, share));
    add_caption(boxes, &box, INK_CYAN, node_condition(agent->tree, node));
    if (share < 0 && !is_told_by_mark)
        add_caption(boxes, &box, box.standing.ink, bt_duplicate_text(outcome));
    free(outcome);
    return box;
}

static bool is_open(const DiagramSubject *subject, BtNodeId node, int depth, Detail detail)
{
    const BtTree *tree = subject->agent->tree;
    if (subject->chosen != node && node_lies_within(tree, subject->chosen, node))
        return true;
    if (subject->folds[node] != FOLD_AS_IT_FITS)
        return subject->folds[node] == FOLD_OPEN;
    if (subject->is_unfolded || is_shut_subtree(tree, node, subject->chosen))
        return subject->is_unfolded;
    return standing_of(subject->agent, node).is_live || depth < detail.levels;
}

/* Reserves a row for each transition arrow, and a column on each box that the arrow touches. */
static int make_room_for_arrows(Boxes *boxes, const BtAgent *agent, int index)
{
    const BtNodeId node = boxes->boxes.items[index].node;
    int count = 0;
    for (BtArrow arrow; count < MOST_ARROWS && bt_node_arrow(agent, node, count, &arrow); count++) {
        for (int child = index + 1; child < boxes->boxes.count;
             child = boxes->slots.items[child].end) {
            NodeBox *state = &boxes->boxes.items[child];
            Box *frame = &boxes->slots.items[child].box;
            state->ports += (state->node == arrow.from) + (state->node == arrow.to);
            frame->width = bt_max(frame->width, 2 * state->ports + FRAME_COLUMNS + 1);
        }
        free(arrow.label);
    }
    return count;
}

static void add_branch(Boxes *boxes, const DiagramSubject *subject, BtNodeId node, Slot slot,
                       Detail detail)
{
    const BtAgent *agent = subject->agent;
    const int index = boxes->boxes.count;
    NodeBox box = describe(boxes, agent, node, is_open(subject, node, slot.depth, detail));

    // An unfolded composite has room above its children, so its text may be three times as wide.
    // This lets a planner show its plan.
    const bool has_family =
        box.hidden == 0 && bt_node_type(agent->tree, node)->role == BT_COMPOSITE;
    const int caption_width = has_family ? 3 * detail.caption_width : detail.caption_width;
    box.caption_count = has_family ? box.caption_count : bt_min(box.caption_count, detail.captions);
    int width = 2 + bt_min(text_width(box.title), has_family ? caption_width : detail.title_width);
    for (int i = 0; i < box.caption_count; i++)
        width = bt_max(width, bt_min(text_width(box.captions[i].text), caption_width));
    slot.box = (Box){.width = width + FRAME_COLUMNS, .height = 3 + box.caption_count};
    *BT_PUSH(boxes->boxes) = box;
    *BT_PUSH(boxes->slots) = slot;

    int children = 0;
    for (BtNodeId child = node + 1; box.hidden == 0 && child < bt_node_end(agent->tree, node);
         child = bt_node_end(agent->tree, child), children++)
        add_branch(boxes, subject, child, (Slot){index, .depth = slot.depth + 1}, detail);
    const int arrows = children > 0 ? make_room_for_arrows(boxes, agent, index) : 0;
    boxes->slots.items[index].end = boxes->boxes.count;
    boxes->slots.items[index].room_below = arrows > 0 ? arrows + 2 : children > 1;
}

Boxes boxes_create(const DiagramSubject *subject, Box room)
{
    // The first level of detail that fits is used, or else the last.
    static const Detail details[] = {
        {INT32_MAX, 24, 26, 2}, {INT32_MAX, 18, 16, 2}, {3, 18, 18, 2}, {2, 18, 18, 2},
        {1, 24, 26, 2},         {1, 18, 16, 2},         {1, 16, 14, 2}, {1, 18, 16, 1},
        {1, 15, 13, 1},         {1, 13, 11, 1},         {1, 9, 10, 1},  {1, 14, 14, 1}};
    const bool is_small = bt_tree_node_count(subject->agent->tree) <= SMALL_TREE;
    Boxes boxes = {0};
    for (int i = is_small ? 0 : BT_COUNT(details) - 1; i < BT_COUNT(details); i++) {
        boxes_release(&boxes);
        add_branch(&boxes, subject, 0, (Slot){.parent = -1}, details[i]);
        boxes.size = lay_out_tree(boxes.slots.items, boxes.slots.count);
        if (boxes.size.width <= room.width &&
            (boxes.size.height <= room.height || details[i].captions == 1))
            break;
    }
    return boxes;
}

void boxes_release(Boxes *boxes)
{
    free(boxes->boxes.items);
    free(boxes->slots.items);
    bt_arena_release(&boxes->texts);
    *boxes = (Boxes){0};
}

int box_of_node(const Boxes *boxes, const BtTree *tree, BtNodeId node)
{
    int index = 0;
    for (int i = 0; i < boxes->boxes.count && boxes->boxes.items[i].node <= node; i++)
        index = node_lies_within(tree, node, boxes->boxes.items[i].node) ? i : index;
    return index;
}
