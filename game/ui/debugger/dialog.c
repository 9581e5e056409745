#include "game/ui/debugger/dialog.h"

#include "game/ui/debugger/ui_state.h"
#include "game/ui/term/pen.h"

#include <assert.h>
#include <string.h>

enum {
    DIALOG_WIDTH = 80,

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

static void choose_item(Ui *ui, const MenuItem *item)
{
    Dialog answered = close_dialog(ui);
    answered.on_choice(ui, item);
    dialog_release(&answered);
}

/* Returns false for a key that does not move in a list. */
static bool move_in_list(Dialog *dialog, int key, int count)
{
    const int pages =
        (key == PRESS_ARROW + DIRECTION_SOUTHEAST) - (key == PRESS_ARROW + DIRECTION_NORTHEAST);
    const int rows = key_list_step(key) + pages * PAGE_ROWS;
    dialog->cursor = bt_clamp(dialog->cursor + rows, 0, bt_max(count - 1, 0));
    return rows != 0;
}

/* Notes where the list is drawn, and scrolls it just enough to show the cursor. */
static void place_list(Dialog *dialog, Box box)
{
    dialog->list = box;
    dialog->first_shown =
        bt_max(bt_clamp(dialog->first_shown, dialog->cursor - box.height + 1, dialog->cursor), 0);
}

static void press_in_menu(Ui *ui, int key)
{
    Dialog *menu = &ui->dialog;
    for (int i = 0; i < menu->items.count; i++) {
        if (key == menu->items.items[i].key || (key == PRESS_ENTER && i == menu->cursor)) {
            choose_item(ui, &menu->items.items[i]);
            return;
        }
    }
    move_in_list(menu, key, menu->items.count);
}

static void mouse_in_menu(Ui *ui, int x, int y, Press press)
{
    const Dialog *menu = &ui->dialog;
    const int index = menu->first_shown + y - menu->list.y;
    if (press == PRESS_CLICK && box_contains(menu->list, x, y) && index < menu->items.count)
        choose_item(ui, &menu->items.items[index]);
}

void draw_menu_item(Pen pen, const MenuItem *item, int label_width, bool is_chosen)
{
    const Paper paper = is_chosen ? PAPER_BAR : PAPER_PLAIN;
    const int detail_column = pen.x + label_width + 5;
    draw_fill((Box){pen.x, pen.y, pen.end - pen.x, 1}, (Style){.paper = paper});
    pen_write(&pen, (Style){INK_YELLOW, paper, .is_bold = true}, "%c  ",
              item->key ? item->key : ' ');
    pen_write(&pen,
              (Style){INK_PLAIN, paper, is_chosen, .is_reversed = is_chosen && !canvas_is_rich()},
              "%s", item->label);
    pen.x = bt_max(pen.x, detail_column);
    pen_write_or_cut(&pen, (Style){INK_GRAY, .paper = paper}, item->detail ? item->detail : "");
}

static void draw_menu(Ui *ui, Box screen)
{
    Dialog *menu = &ui->dialog;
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
    place_list(menu, box);
    const int first = menu->first_shown;
    for (int i = first; i < menu->items.count && i - first < box.height; i++) {
        Pen pen = pen_at(box, i - first);
        if (i - first == box.height - 1 && i + 1 < menu->items.count)
            pen_write_right(&pen, INKED(INK_FAINT), "▼%d", menu->items.count - i - 1);
        draw_menu_item(pen, &menu->items.items[i], label_width, i == menu->cursor);
    }
}

static const Mode menu_mode = {press_in_menu, draw_menu, .mouse = mouse_in_menu,
                               .keys =
                                   "Up/Down move   Enter choose   a-z choose at once   Esc back"};

void ask_choice(Ui *ui, const char *title, void (*on_choice)(Ui *ui, const MenuItem *item))
{
    open_dialog(ui, &menu_mode, title);
    ui->dialog.on_choice = on_choice;
}

void menu_add(Ui *ui, int value, const char *label, const char *detail)
{
    static const char keys[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    assert(ui->dialog.on_choice);
    const char key = keys[bt_min(ui->dialog.items.count, BT_COUNT(keys) - 1)];
    *BT_PUSH(ui->dialog.items) =
        (MenuItem){bt_duplicate_text(label), detail ? bt_duplicate_text(detail) : NULL, value, key};
}

void menu_set_key(Ui *ui, char key)
{
    MenuItem *last = &ui->dialog.items.items[ui->dialog.items.count - 1];
    for (MenuItem *item = ui->dialog.items.items; item < last; item++)
        item->key = (char)(item->key == key ? 0 : item->key);
    last->key = key;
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

void suggest_text(Ui *ui, const char *text)
{
    line_edit_insert(&ui->dialog.typed, text);
}

typedef BT_LIST(const MenuItem *) Matches;

/* Whether each of the typed words is somewhere in the text. */
static bool has_each_word(const char *text, const char *typed)
{
    bool has_each = true;
    for (size_t length = 0; has_each && *(typed += strspn(typed, " ")); typed += length) {
        length = strcspn(typed, " ");
        char *word = bt_format("%.*s", (int)length, typed);
        has_each = bt_find_words(text, word) != NULL;
        free(word);
    }
    return has_each;
}

typedef enum {
    MATCH_WHOLE_LABEL,
    MATCH_START_OF_LABEL,
    MATCH_IN_LABEL,
    MATCH_START_OF_DETAIL,
    MATCH_IN_DETAIL,
    MATCH_FIRST_WORD, // only the first typed word matches, such as "chase" in "chase the player"
    MATCH_NONE,
} Match;

static Match match_of(const MenuItem *item, const char *typed)
{
    if (bt_same_word(typed, item->label))
        return MATCH_WHOLE_LABEL;
    if (has_each_word(item->label, typed))
        return bt_find_words(item->label, typed) == item->label ? MATCH_START_OF_LABEL
                                                                : MATCH_IN_LABEL;
    const char *detail = item->detail ? item->detail : "";
    char *first_sentence = bt_format("%.*s", (int)strcspn(detail, ".,:"), detail);
    const bool is_at_start = has_each_word(first_sentence, typed);
    char *first_word = bt_format("%.*s", (int)strcspn(typed, " "), typed);
    const bool has_first_word =
        has_each_word(item->label, first_word) || has_each_word(first_sentence, first_word);
    free(first_word);
    free(first_sentence);
    return is_at_start                    ? MATCH_START_OF_DETAIL
           : has_each_word(detail, typed) ? MATCH_IN_DETAIL
           : has_first_word               ? MATCH_FIRST_WORD
                                          : MATCH_NONE;
}

/* The best matches come first. */
static Matches matching_items(const Dialog *dialog)
{
    Matches matches = {0};
    for (Match match = 0; match < MATCH_NONE; match++) {
        for (int i = 0; i < dialog->items.count; i++) {
            if (match_of(&dialog->items.items[i], bt_text_view(&dialog->typed.text)) == match)
                *BT_PUSH(matches) = &dialog->items.items[i];
        }
    }
    return matches;
}

static void press_in_search(Ui *ui, int key)
{
    Dialog *dialog = &ui->dialog;
    Matches matches = matching_items(dialog);
    if (key == PRESS_ENTER && matches.count > 0)
        choose_item(ui, matches.items[dialog->cursor]);
    else if (!move_in_list(dialog, key, matches.count) && line_edit_press(&dialog->typed, key))
        dialog->cursor = 0;
    free(matches.items);
}

static void mouse_in_search(Ui *ui, int x, int y, Press press)
{
    const Dialog *dialog = &ui->dialog;
    Matches matches = matching_items(dialog);
    const int index = dialog->first_shown + y - dialog->list.y;
    if (press == PRESS_CLICK && box_contains(dialog->list, x, y) && index < matches.count)
        choose_item(ui, matches.items[index]);
    free(matches.items);
}

static void draw_search(Ui *ui, Box screen)
{
    Dialog *dialog = &ui->dialog;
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
    place_list(dialog, box);
    const int first = dialog->first_shown;
    for (int i = first; i < matches.count; i++) {
        const char *detail = matches.items[i]->detail ? matches.items[i]->detail : "";
        pen = pen_at(box, i - first);
        pen_write(&pen, (Style){.is_reversed = i == dialog->cursor}, "%s", matches.items[i]->label);
        pen_pad(&pen, INKED(INK_PLAIN), box.x + 19);
        pen.x++;
        pen_write_or_cut(&pen, INKED(INK_GRAY), detail);
        if (i == dialog->cursor)
            draw_wrapped(foot, 0, INKED(INK_PLAIN), detail);
    }
    free(matches.items);
}

void ask_search(Ui *ui, const char *title, void (*on_choice)(Ui *ui, const MenuItem *item))
{
    static const Mode search_mode = {
        press_in_search, draw_search, .mouse = mouse_in_search, .paste = paste_in_line,
        .keys = "Type to search   Up/Down move   Enter choose   Esc back"};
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
