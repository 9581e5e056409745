#include "game/grid/outline.h"

#include "ai/base/numbers.h"

#include <math.h>

static void add_line(Cells *cells, Cell start, Cell end)
{
    const int length = cell_distance(start, end);
    for (int step = 0; step <= length; step++) {
        const double share = length > 0 ? (double)step / length : 0;
        *BT_PUSH(*cells) = cell_at((int)round(start.x + (end.x - start.x) * share),
                                   (int)round(start.y + (end.y - start.y) * share));
    }
}

static void add_rectangle(Cells *cells, Cell start, Cell end, bool is_filled)
{
    for (int y = bt_min(start.y, end.y); y <= bt_max(start.y, end.y); y++) {
        for (int x = bt_min(start.x, end.x); x <= bt_max(start.x, end.x); x++) {
            if (is_filled || x == start.x || x == end.x || y == start.y || y == end.y)
                *BT_PUSH(*cells) = cell_at(x, y);
        }
    }
}

Cells outline_cells(Outline outline, Cell end)
{
    Cells cells = {0};
    if (outline.kind == OUTLINE_LINE)
        add_line(&cells, outline.start, end);
    else if (outline.kind != OUTLINE_NONE)
        add_rectangle(&cells, outline.start, end, outline.kind == OUTLINE_FILLED_RECTANGLE);
    return cells;
}
