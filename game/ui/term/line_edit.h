/* A line of text that is being typed. */
#ifndef GAME_UI_TERM_LINE_EDIT_H
#define GAME_UI_TERM_LINE_EDIT_H

#include "ai/base/text.h"
#include "game/ui/term/pen.h"

/* Zero-initialize a LineEdit, and free its `text` with bt_text_release. */
typedef struct {
    BtText text;
    int after_caret; // the number of bytes after the caret
} LineEdit;

/* Handles letters, Backspace, Delete, Left, Right, Home, End, Ctrl-W and Ctrl-U. Returns false for
 * other keys. */
bool line_edit_press(LineEdit *line, int key);
/* Inserts the text without control codes, so that a pasted line feed does not act as Enter. */
void line_edit_insert(LineEdit *line, const char *text);
/* Draws the line and its caret, scrolled so that the caret is visible. */
void line_edit_draw(const LineEdit *line, Pen *pen);

static inline int line_edit_caret(const LineEdit *line)
{
    return line->text.length - line->after_caret;
}

#endif
