/* Modal dialogs. A dialog closes before its callback runs, so the callback may open another. */
#ifndef GAME_UI_DEBUGGER_DIALOG_H
#define GAME_UI_DEBUGGER_DIALOG_H

#include "ai/base/memory.h"
#include "game/ui/debugger/mode.h"
#include "game/ui/term/line_edit.h"
#include "game/ui/term/pen.h"

typedef struct {
    char *label;
    char *detail; // may be NULL
    int value;
    char key; // the key that chooses this item at once; or 0
} MenuItem;

/* A menu, a text prompt, or a yes/no question. */
typedef struct {
    BtText title;
    BtText preface; // text shown above a menu's items
    BT_LIST(MenuItem) items;
    int cursor;
    Box list;        // where the items were last drawn,
    int first_shown; // and the one at the top
    LineEdit typed;
    void (*on_choice)(Ui *ui, const MenuItem *item);
    void (*on_text)(Ui *ui, const char *text);
    void (*on_yes)(Ui *ui, int key);
    int key; // passed to on_yes
} Dialog;

/* Starts an empty menu; add its items with menu_add. */
void ask_choice(Ui *ui, const char *title, void (*on_choice)(Ui *ui, const MenuItem *item));
/* Like ask_choice, for a long list that is filtered by typing. */
void ask_search(Ui *ui, const char *title, void (*on_choice)(Ui *ui, const MenuItem *item));
void menu_add(Ui *ui, int value, const char *label, const char *detail);
/* Sets the shortcut key of the item that was added last. By default, items get successive
 * letters. */
void menu_set_key(Ui *ui, char key);
/* Puts the cursor on the item that was added last. */
void menu_start_here(Ui *ui);
void ask_text(Ui *ui, const char *title, void (*on_text)(Ui *ui, const char *text));
/* Fills in the line that ask_text has just opened. */
void suggest_text(Ui *ui, const char *text);
void ask_yes_or_no(Ui *ui, const char *question, void (*on_yes)(Ui *ui, int key), int key);
/* Draws one row of a menu. */
void draw_menu_item(Pen pen, const MenuItem *item, int label_width, bool is_chosen);

void dialog_release(Dialog *dialog);

#endif
