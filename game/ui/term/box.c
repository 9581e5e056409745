#include "game/ui/term/box.h"

#include "ai/base/numbers.h"

Box box_take_top(Box *box, int height)
{
    const Box piece = {box->x, box->y, box->width, bt_clamp(height, 0, box->height)};
    box->y += piece.height;
    box->height -= piece.height;
    return piece;
}

Box box_take_bottom(Box *box, int height)
{
    height = bt_clamp(height, 0, box->height);
    box->height -= height;
    return (Box){box->x, box->y + box->height, box->width, height};
}

Box box_take_right(Box *box, int width)
{
    width = bt_clamp(width, 0, box->width);
    box->width -= width;
    return (Box){box->x + box->width, box->y, width, box->height};
}

bool boxes_overlap(Box a, Box b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

bool box_contains(Box box, int x, int y)
{
    return boxes_overlap(box, (Box){x, y, 1, 1});
}

Box box_inset(Box box, int margin)
{
    return (Box){box.x + margin, box.y, bt_clamp(box.width - 2 * margin, 0, box.width), box.height};
}

Box box_centred(Box box, int width, int height)
{
    width = bt_clamp(width, 0, box.width);
    height = bt_clamp(height, 0, box.height);
    return (Box){box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height};
}
