#include "game/ui/debugger/dialog.h"

#include "game/ui/debugger/ui_state.h"
#include "game/ui/term/pen.h"

#include <assert.h>

enum {
    DIALOG_WIDTH = 76,

    SHORTCUTS = 26,
    PAGE_ROWS = 14,
};

void dialog_release(Dialog *dialog)
{
    for (int i = 0; i < dialog->items.count; i++) {
        free(dialog->items.items[i].label);
        free(dialog->items.items[i].detail);
    }
    free(dialog->items.items);
    bt_text_release(&dialog->title);
    bt_text_release(&dialog->preface);
    bt_text_release(&dialog->typed.text);
    *dialog = (Dialog){0};
}

static void open_dialog(Ui *ui, const Mode *mode, const char *title)
{
    dialog_release(&ui->dialog);
    bt_text_add(&ui->dialog.title, title);
    ui->mode = mode;
}

/* Closes the dialog and returns it. The caller releases it after running its callback. */
static Dialog close_dialog(Ui *ui)
{
    const Dialog dialog = ui->dialog;
    ui->dialog = (Dialog){0};
    ui->mode = NULL;
    return dialog;
}

static void press_in_menu(Ui *ui, int key)
{
    Dialog *menu = &ui->dialog;
    const int count = menu->items.count;
    const bool is_shortcut = key >= 'a' && key < 'a' + SHORTCUTS && key - 'a' < count;
    if (count > 0 && (is_shortcut || key == PRESS_ENTER)) {
        Dialog answered = close_dialog(ui);
        answered.on_choice(ui, &answered.items.items[is_shortcut ? key - 'a' : answered.cursor]);
        dialog_release(&answered);
    } else if (count > 0 && key_command(key) == COMMAND_MOVE) {
        const Direction direction = key_direction(key);
        menu->cursor =
            (menu->cursor +
             (direction >= DIRECTION_EAST && direction < DIRECTION_WEST ? 1 : count - 1)) %
            count;
    }
}

static void draw_menu(Ui *ui, Box screen)
{
    const Dialog *menu = &ui->dialog;
    int label_width = 0;
    for (int i = 0; i < menu->items.count; i++) {
        const int width = text_width(menu->items.items[i].label);
        label_width = width > label_width ? width : label_width;
    }
    const int width = screen.width > 110 ? 104 : DIALOG_WIDTH;
    const char *preface = bt_text_view(&menu->preface);
    const int preface_height =
        *preface ? wrapped_height(preface, bt_min(width, screen.width) - 4) + 1 : 0;
    Box box = draw_frame(box_centred(screen, width, preface_height + menu->items.count + 2),
                         bt_text_view(&menu->title));
    draw_wrapped(box_take_top(&box, bt_min(preface_height, box.height - 2)), 0, INKED(INK_CYAN),
                 preface);
    const int first = menu->cursor < box.height ? 0 : menu->cursor - box.height + 1;
    for (int i = first; i < menu->items.count && i - first < box.height; i++) {
        const MenuItem *item = &menu->items.items[i];
        Pen pen = pen_at(box, i - first);
        if (i - first == box.height - 1 && i + 1 < menu->items.count)
            pen_write_right(&pen, INKED(INK_FAINT), "v%d", menu->items.count - i - 1);
        pen_write(&pen, BOLD(INK_YELLOW), "%c  ", i < SHORTCUTS ? 'a' + i : ' ');
        pen_write(&pen, (Style){.is_reversed = i == menu->cursor}, "%s", item->label);
        pen_pad(&pen, INKED(INK_PLAIN), box.x + label_width + 5);
        pen_write(&pen, INKED(INK_GRAY), "%s", item->detail ? item->detail : "");
    }
}

static const Mode menu_mode = {press_in_menu, draw_menu,
                               .keys =
                                   "Up/Down move   Enter choose   a-z choose at once   Esc back"};

void ask_choice(Ui *ui, const char *title, void (*on_choice)(Ui *ui, const MenuItem *item))
{
    open_dialog(ui, &menu_mode, title);
    ui->dialog.on_choice = on_choice;
}

void menu_add(Ui *ui, int value, const char *label, const char *detail)
{
    assert(ui->dialog.on_choice);
    *BT_PUSH(ui->dialog.items) =
        (MenuItem){bt_duplicate_text(label), detail ? bt_duplicate_text(detail) : NULL, value};
}

void menu_start_here(Ui *ui)
{
    ui->dialog.cursor = ui->dialog.items.count - 1;
}

static void press_in_line(Ui *ui, int key)
{
    if (key != PRESS_ENTER) {
        line_edit_press(&ui->dialog.typed, key);
        return;
    }
    Dialog answered = close_dialog(ui);
    answered.on_text(ui, bt_text_view(&answered.typed.text));
    dialog_release(&answered);
}

static void paste_in_line(Ui *ui, const char *text)
{
    line_edit_insert(&ui->dialog.typed, text);
    ui->dialog.cursor = 0;
}

static void draw_line(Ui *ui, Box screen)
{
    Pen pen = pen_at(
        draw_frame(box_centred(screen, DIALOG_WIDTH, 3), bt_text_view(&ui->dialog.title)), 0);
    line_edit_draw(&ui->dialog.typed, &pen);
}

static const Mode line_mode = {press_in_line, draw_line, .keys = "Enter confirm   Esc back",
                               .paste = paste_in_line};

void ask_text(Ui *ui, const char *title, void (*on_text)(Ui *ui, const char *text))
{
    open_dialog(ui, &line_mode, title);
    ui->dialog.on_text = on_text;
}

typedef BT_LIST(const MenuItem *) Matches;

/* The matching items, best first: whole label, start of label, inside label, inside detail. */
static Matches matching_items(const Dialog *dialog)
{
    const char *typed = bt_text_view(&dialog->typed.text);
    Matches matches = {0};
    for (int rank = 0; rank < 4; rank++) {
        for (int i = 0; i < dialog->items.count; i++) {
            const MenuItem *item = &dialog->items.items[i];
            const char *found = bt_find_words(item->label, typed);
            const int own_rank = bt_same_word(typed, item->label) ? 0
                                 : found                          ? 1 + (found != item->label)
                                 : item->detail && bt_find_words(item->detail, typed) ? 3
                                                                                      : -1;
            if (own_rank == rank)
                *BT_PUSH(matches) = item;
        }
    }
    return matches;
}

static void press_in_search(Ui *ui, int key)
{
    Dialog *dialog = &ui->dialog;
    Matches matches = matching_items(dialog);
    const int way = (key == PRESS_ARROW + DIRECTION_SOUTH) - (key == PRESS_ARROW + DIRECTION_NORTH);
    if (key == PRESS_ENTER && matches.count > 0) {
        Dialog answered = close_dialog(ui);
        answered.on_choice(ui, matches.items[answered.cursor]);
        dialog_release(&answered);
    } else if (way != 0 && matches.count > 0) {
        dialog->cursor = (dialog->cursor + way + matches.count) % matches.count;
    } else if (key == PRESS_ARROW + DIRECTION_SOUTHEAST ||
               key == PRESS_ARROW + DIRECTION_NORTHEAST) {
        const int rows = key == PRESS_ARROW + DIRECTION_SOUTHEAST ? PAGE_ROWS : -PAGE_ROWS;
        dialog->cursor = bt_clamp(dialog->cursor + rows, 0, bt_max(matches.count - 1, 0));
    } else if (line_edit_press(&dialog->typed, key)) {
        dialog->cursor = 0;
    }
    free(matches.items);
}

static void draw_search(Ui *ui, Box screen)
{
    const Dialog *dialog = &ui->dialog;
    Matches matches = matching_items(dialog);
    Box box = draw_frame(box_centred(screen, screen.width > 110 ? 104 : DIALOG_WIDTH, 21),
                         bt_text_view(&dialog->title));
    Pen pen = pen_at(box_take_top(&box, 1), 0);
    pen_write(&pen, INKED(INK_GRAY), "Search: ");
    line_edit_draw(&dialog->typed, &pen);
    const Box foot = box_take_bottom(&box, 3);
    draw_rule(box_take_bottom(&box, 1), 0, NULL);
    if (matches.count == 0)
        draw_wrapped(box, 0, INKED(INK_GRAY), "Nothing here has those words.");
    const int first = bt_max(dialog->cursor - box.height + 1, 0);
    for (int i = first; i < matches.count; i++) {
        const char *detail = matches.items[i]->detail ? matches.items[i]->detail : "";
        pen = pen_at(box, i - first);
        pen_write(&pen, (Style){.is_reversed = i == dialog->cursor}, "%s", matches.items[i]->label);
        pen_pad(&pen, INKED(INK_PLAIN), box.x + 19);
        pen_write(&pen, INKED(INK_GRAY), " %s", detail);
        if (i == dialog->cursor)
            draw_wrapped(foot, 0, INKED(INK_PLAIN), detail);
    }
    free(matches.items);
}

void ask_search(Ui *ui, const char *title, void (*on_choice)(Ui *ui, const MenuItem *item))
{
    static const Mode search_mode = {press_in_search, draw_search, .paste = paste_in_line,
                                     .keys =
                                         "Type to search   Up/Down move   Enter choose   Esc back"};
    open_dialog(ui, &search_mode, title);
    ui->dialog.on_choice = on_choice;
}

static void press_yes_or_no(Ui *ui, int key)
{
    Dialog answered = close_dialog(ui);
    if (key == 'y' || key == 'Y')
        answered.on_yes(ui, answered.key);
    dialog_release(&answered);
}

static void draw_question(Ui *ui, Box screen)
{
    const char *question = bt_text_view(&ui->dialog.title);
    const int width = text_width(question) < 50 ? text_width(question) + 8 : 54;
    const Box box =
        draw_frame(box_centred(screen, width + 4, wrapped_height(question, width) + 2), "y/n");
    draw_wrapped(box, 0, BOLD(INK_PLAIN), question);
}

static const Mode question_mode = {press_yes_or_no, draw_question, .keys = "y yes   n no"};

void ask_yes_or_no(Ui *ui, const char *question, void (*on_yes)(Ui *ui, int key), int key)
{
    open_dialog(ui, &question_mode, question);
    ui->dialog.on_yes = on_yes;
    ui->dialog.key = key;
}
