/* A form: a dialog of labelled fields, which is validated after every key. */
#ifndef GAME_UI_DEBUGGER_FORM_H
#define GAME_UI_DEBUGGER_FORM_H

#include "game/files/paths.h"
#include "game/ui/debugger/mode.h"
#include "game/ui/term/line_edit.h"

typedef struct {
    const char *label;
    const char *doc;
    const char *if_empty; // a placeholder, shown while the row is empty
    const char *was;
    LineEdit line;
} FormRow;

typedef struct {
    const char *title;
    BT_LIST(FormRow) rows;
    int cursor;
    Box list;        // where the rows were last drawn,
    int first_shown; // and the one at the top
    BtArena arena;   // owns the rows' strings

    /* Called after each key, to fill in the three fields below. They are cleared before the
     * call. */
    void (*review)(Ui *ui);
    BtText problem;
    BtText remark; // a note on the current row
    Paths words;   // completions for the current row

    /* Called on Enter if there is no problem. The form is closed, but can still be read. */
    void (*submit)(Ui *ui);
} FormDialog;

/* Opens an empty form. Add its rows, and then call form_review. */
FormDialog *form_open(Ui *ui, const char *title, void (*review)(Ui *), void (*submit)(Ui *));
/* Adds a row, with its own copies of the strings. */
void form_add_row(FormDialog *form, const char *label, const char *text, const char *if_empty,
                  const char *doc);
void form_review(Ui *ui);
/* Sets the row with that label, as if the text were typed. */
void form_fill_in(Ui *ui, const char *label, const char *text);
void form_release(FormDialog *form);

#endif
