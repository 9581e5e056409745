#include "game/ui/term/lines.h"

#include "ai/base/memory.h"
#include "ai/base/numbers.h"
#include "ai/base/text.h"
#include "game/ui/term/pen.h"

#include <stdlib.h>
#include <string.h>

Lines lines_begin(Box box, int left, int top)
{
    return (Lines){box, left, top, bt_allocate(box.width * box.height, sizeof(Junction))};
}

static void thicken(uint8_t *arm, bool is_drawn, Stroke stroke)
{
    if (is_drawn && stroke > *arm)
        *arm = (uint8_t)stroke;
}

void lines_add(Lines *lines, int x, int y, int to_x, int to_y, Stroke stroke, Ink ink)
{
    const int left = bt_min(x, to_x) - lines->left;
    const int right = bt_max(x, to_x) - lines->left;
    const int top = bt_min(y, to_y) - lines->top;
    const int bottom = bt_max(y, to_y) - lines->top;
    for (int row = bt_max(top, 0); row <= bottom && row < lines->box.height; row++) {
        for (int column = bt_max(left, 0); column <= right && column < lines->box.width; column++) {
            Junction *cell = &lines->cells[row * lines->box.width + column];
            thicken(&cell->up, row > top, stroke);
            thicken(&cell->right, column < right, stroke);
            thicken(&cell->down, row < bottom, stroke);
            thicken(&cell->left, column > left, stroke);
            if (stroke >= cell->inked_by) {
                cell->ink = ink;
                cell->inked_by = stroke;
            }
        }
    }
}

void lines_add_frame(Lines *lines, Box frame, Stroke stroke, Ink ink)
{
    const int right = frame.x + frame.width - 1;
    const int bottom = frame.y + frame.height - 1;
    lines_add(lines, frame.x, frame.y, right, frame.y, stroke, ink);
    lines_add(lines, frame.x, bottom, right, bottom, stroke, ink);
    lines_add(lines, frame.x, frame.y, frame.x, bottom, stroke, ink);
    lines_add(lines, right, frame.y, right, bottom, stroke, ink);
}

static const char *glyph_of(Junction cell)
{
    enum {
        GLYPH_BYTES = 3,
    };
    // The `up` and `right` strokes choose the string, and `down` and `left` choose the glyph in it.
    static const char *const glyphs[] = {
        "╳╴╸╷┐┑╻┒┓", "╶─╾┌┬┭┎┰┱", "╺╼━┍┮┯┏┲┳", "╵┘┙│┤┥╽┧┪", "└┴┵├┼┽┟╁╅",
        "┕┶┷┝┾┿┢╆╈", "╹┚┛╿┦┩┃┨┫", "┖┸┹┞╀╃┠╂╉", "┗┺┻┡╄╇┣╊╋",
    };
    if (canvas_has_unicode())
        return &glyphs[cell.up * 3 + cell.right][(size_t)(cell.down * 3 + cell.left) * GLYPH_BYTES];
    const bool is_heavy = cell.inked_by == STROKE_HEAVY;
    if (!cell.up && !cell.down)
        return is_heavy ? "=" : "-";
    return is_heavy ? "#" : cell.left || cell.right ? "+" : "|";
}

void lines_show(Lines *lines)
{
    const Box box = lines->box;
    for (int i = 0; i < box.width * box.height; i++) {
        const Junction cell = lines->cells[i];
        if (cell.up || cell.right || cell.down || cell.left)
            draw_glyph(box.x + i % box.width, box.y + i / box.width, INKED(cell.ink),
                       glyph_of(cell));
    }
    free(lines->cells);
    lines->cells = NULL;
}

void lines_write(const Lines *lines, int x, int y, int width, Style style, const char *text)
{
    Pen pen = pen_at(lines->box, y - lines->top);
    pen.end = bt_min(pen.end, pen.x + x + width - lines->left);
    for (int length = 0; x < lines->left && *text; text += length) {
        length = bt_max(bt_letter_length(text), 1);
        char letter[5] = {0};
        x += text_width(memcpy(letter, text, (size_t)length));
    }
    pen.x += x - lines->left;
    if (x >= lines->left && pen.x < pen.end)
        pen_write(&pen, style, "%s", text);
}
