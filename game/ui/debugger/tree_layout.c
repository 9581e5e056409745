#include "game/ui/debugger/tree_layout.h"

#include "ai/base/numbers.h"

#include <stdlib.h>

typedef struct {
    int left, right;
} Span;

/* A branch's left and right edge at each depth, relative to its top box. */
typedef BT_LIST(Span) Contour;

/* Adds `next` on the right of `row`, as close as possible. Returns the x offset of `next`. */
static int join(Contour *row, const Contour *next)
{
    int shift = row->count > 0 ? INT32_MIN : 0;
    for (int level = 0; level < row->count && level < next->count; level++)
        shift = bt_max(shift, row->items[level].right + 1 - next->items[level].left);
    for (int level = 0; level < next->count; level++) {
        if (level == row->count)
            BT_PUSH(*row)->left = next->items[level].left + shift;
        row->items[level].right = next->items[level].right + shift;
    }
    return shift;
}

/* The middle of the children's row. It snaps to a child's centre if that is close, to avoid a kink
 * in the line. */
static int middle_of_row(const Slot *slots, int parent, int last)
{
    const int middle = (middle_of(slots[parent + 1].box) + middle_of(slots[last].box)) / 2;
    for (int child = parent + 1; child <= last; child = slots[child].end) {
        if (abs(middle_of(slots[child].box) - middle) <= 3)
            return middle_of(slots[child].box);
    }
    return middle;
}

/* Places each child relative to its parent. The caller frees the contour. */
static Contour place_branch(Slot *slots, int index)
{
    Slot *slot = &slots[index];
    Contour row = {0};
    int last = index;
    for (int child = index + 1; child < slot->end; child = slots[child].end) {
        Contour branch = place_branch(slots, child);
        slots[child].box.x = join(&row, &branch);
        free(branch.items);
        last = child;
    }

    const int left = last == index ? 0 : middle_of_row(slots, index, last) - slot->box.width / 2;
    for (int child = index + 1; child < slot->end; child = slots[child].end)
        slots[child].box.x -= left;
    Contour contour = {0};
    *BT_PUSH(contour) = (Span){0, slot->box.width};
    for (int level = 0; level < row.count; level++)
        *BT_PUSH(contour) = (Span){row.items[level].left - left, row.items[level].right - left};
    free(row.items);
    return contour;
}

Box lay_out_tree(Slot *slots, int count)
{
    Contour whole = place_branch(slots, 0);
    int *tops = bt_allocate(whole.count + 1, sizeof *tops);
    int *gaps = bt_allocate(whole.count, sizeof *gaps);
    for (int i = 0; i < count; i++) {
        const int level = slots[i].depth;
        tops[level + 1] = bt_max(tops[level + 1], slots[i].box.height);
        gaps[level] = bt_max(gaps[level], slots[i].room_below);
    }
    Span width = whole.items[0];
    for (int level = 0; level < whole.count; level++) {
        width = (Span){bt_min(width.left, whole.items[level].left),
                       bt_max(width.right, whole.items[level].right)};
        tops[level + 1] += tops[level] + gaps[level];
    }

    for (int i = 0; i < count; i++) {
        slots[i].box.x = i > 0 ? slots[i].box.x + slots[slots[i].parent].box.x : -width.left;
        slots[i].box.y = tops[slots[i].depth];
    }
    const Box size = {.width = width.right - width.left, .height = tops[whole.count]};
    free(gaps);
    free(tops);
    free(whole.items);
    return size;
}
