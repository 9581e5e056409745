#include "game/ui/modes/dialog.h"

#include "game/ui/modes/state.h"
#include "game/ui/term/pen.h"

#include <limits.h>
#include <wchar.h>

enum {
    DIALOG_WIDTH = 76,
    LONGEST_ANSWER = 1000,
    SHORTCUTS = 26,
};

void dialog_release(Dialog *dialog)
{
    for (int i = 0; i < dialog->items.count; i++) {
        free(dialog->items.items[i].label);
        free(dialog->items.items[i].detail);
    }
    free(dialog->items.items);
    bt_text_release(&dialog->title);
    bt_text_release(&dialog->typed);
    *dialog = (Dialog){0};
}

static void open_dialog(Ui *ui, const Mode *mode, const char *title)
{
    dialog_release(&ui->dialog);
    bt_text_add(&ui->dialog.title, title);
    ui->mode = mode;
}

/* Hands the dialog over, to release once its callback is done with it. */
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
    const Box box =
        draw_frame(box_centred(screen, width, menu->items.count + 2), bt_text_view(&menu->title));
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
    assert(ui->mode == &menu_mode);
    *BT_PUSH(ui->dialog.items) =
        (MenuItem){bt_duplicate_text(label), detail ? bt_duplicate_text(detail) : NULL, value};
}

void menu_start_here(Ui *ui)
{
    ui->dialog.cursor = ui->dialog.items.count - 1;
}

static void press_in_line(Ui *ui, int key)
{
    BtText *typed = &ui->dialog.typed;
    if (key == PRESS_ENTER) {
        Dialog answered = close_dialog(ui);
        answered.on_text(ui, bt_text_view(&answered.typed));
        dialog_release(&answered);
    } else if (key == PRESS_BACKSPACE) {
        while (typed->length > 0 && (typed->chars[--typed->length] & 0xc0) == 0x80)
            continue;
        bt_text_add(typed, "");
    } else if (key >= ' ' && key < PRESS_ARROW && typed->length < LONGEST_ANSWER) {
        char bytes[MB_LEN_MAX];
        const int length = (int)wcrtomb(bytes, (wchar_t)key, &(mbstate_t){0});
        bt_text_add_part(typed, bytes, bt_max(length, 0));
    }
}

/* A pasted line feed confirms nothing. */
static void paste_in_line(Ui *ui, const char *text)
{
    BtText *typed = &ui->dialog.typed;
    for (int length = 0; *text && typed->length < LONGEST_ANSWER; text += length) {
        length = bt_max(bt_letter_length(text), 1);
        if (!bt_unsafe_code(text))
            bt_text_add_part(typed, text, length);
    }
}

static void draw_line(Ui *ui, Box screen)
{
    const Box box =
        draw_frame(box_centred(screen, DIALOG_WIDTH, 3), bt_text_view(&ui->dialog.title));
    const char *shown = bt_text_view(&ui->dialog.typed);
    while (*shown && (text_width(shown) >= box.width || (*shown & 0xc0) == 0x80))
        shown++;
    Pen pen = pen_at(box, 0);
    pen_write(&pen, INKED(INK_PLAIN), "%s", shown);
    pen_write(&pen, (Style){.is_reversed = true}, " ");
}

static const Mode line_mode = {press_in_line, draw_line, .keys = "Enter confirm   Esc back",
                               .paste = paste_in_line};

void ask_text(Ui *ui, const char *title, void (*on_text)(Ui *ui, const char *text))
{
    open_dialog(ui, &line_mode, title);
    ui->dialog.on_text = on_text;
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
