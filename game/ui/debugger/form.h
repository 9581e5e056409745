/* A box of named lines to fill in, which is checked on every key. */
#ifndef GAME_UI_DEBUGGER_FORM_H
#define GAME_UI_DEBUGGER_FORM_H

#include "game/files/paths.h"
#include "game/ui/debugger/mode.h"
#include "game/ui/term/line_edit.h"

typedef struct {
    const char *label;
    const char *doc;
    const char *if_empty; // shown faintly while nothing is typed
    const char *was;
    LineEdit line;
} FormRow;

typedef struct {
    const char *title;
    BT_LIST(FormRow) rows;
    int cursor;
    BtArena arena; // for the texts above

    /* After each key. It fills in the three below, which have been emptied. */
    void (*review)(Ui *ui);
    BtText problem;
    BtText remark; // on the row under the cursor
    Paths words;   // that complete what is typed there

    /* On Enter, if there is no problem. The form has left the screen, but can still be read. */
    void (*submit)(Ui *ui);
} FormDialog;

/* Then add the rows, and call form_review. */
FormDialog *form_open(Ui *ui, const char *title, void (*review)(Ui *), void (*submit)(Ui *));
/* The texts are copied. */
void form_add_row(FormDialog *form, const char *label, const char *text, const char *if_empty,
                  const char *doc);
void form_review(Ui *ui);
/* As if it were typed into the row with that label. */
void form_fill_in(Ui *ui, const char *label, const char *text);
void form_release(FormDialog *form);

#endif
