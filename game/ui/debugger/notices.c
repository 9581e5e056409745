/* The text at the foot of a screen. */

#include "ai/base/diagnostics.h"
#include "ai/base/file.h"
#include "game/ui/debugger/ui_state.h"

#include <string.h>

void draw_paragraph(Box *box, bool at_bottom, int most, Style style, const char *text)
{
    const int needed = wrapped_height(text, box->width);
    const int height = needed < most ? needed : most;
    const Box piece = at_bottom ? box_take_bottom(box, height) : box_take_top(box, height);
    draw_wrapped(piece, 0, style, text);
    Pen pen = pen_at(piece, piece.height - 1);
    if (needed > piece.height)
        pen_write_right(&pen, style, " ...");
}

void draw_answer(Box *box, int most, const char *text)
{
    const int length = (int)strcspn(text, "\n");
    char *first = bt_format("%.*s", length, text);
    const char *second = text + length + (text[length] != '\0');
    Box piece = *box;
    piece.height = bt_min(most, box->height);
    int rows = wrapped_height(first, piece.width);
    if (rows > piece.height)
        draw_paragraph(&(Box){piece.x, piece.y, piece.width, piece.height}, false, piece.height,
                       INKED(INK_PLAIN), first);
    else
        draw_with_quotes(piece, 0, INKED(INK_PLAIN), BOLD(INK_GREEN), first);
    if (rows + wrapped_height(second, piece.width) <= piece.height)
        rows += draw_with_quotes(piece, rows, INKED(INK_GRAY), BOLD(INK_GRAY), second);
    box_take_top(box, bt_min(rows, piece.height));
    free(first);
}

/* Draws the first error of a failed reload, which stays on screen until it is fixed. */
static void draw_problems(const Ui *ui, Box *box)
{
    const BtDiagnostics *problems =
        ui->source->editor ? ui->source->editor->state(ui->source).problems : NULL;
    if (!problems || bt_diagnostics_errors(problems) == 0)
        return;
    const BtDiagnostic *first = bt_diagnostics_gravest(problems);
    BtText text = {0};
    bt_text_add(&text, bt_path_name(first->where.path));
    if (first->where.line > 0)
        bt_text_format(&text, ":%d:%d", first->where.line, first->where.column);
    bt_text_format(&text, ": error: %s (", first->message);
    if (bt_diagnostics_count(problems) > 1)
        bt_text_format(&text, "%d more; ", bt_diagnostics_count(problems) - 1);
    bt_text_add(&text, "the old tree runs on)");
    draw_paragraph(box, true, 3, BOLD(INK_RED), text.chars);
    bt_text_release(&text);
}

void draw_notices(const Ui *ui, Box *box, const char *hint)
{
    if (hint)
        draw_paragraph(box, true, box->height, INKED(INK_CYAN), hint);
    draw_problems(ui, box);
    if (ui->notice.length > 0)
        draw_paragraph(box, true, box->height, INKED(ui->notice_ink), ui->notice.chars);
}
