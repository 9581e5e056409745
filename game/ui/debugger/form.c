#include "game/ui/debugger/form.h"

#include "ai/base/numbers.h"
#include "game/session/keys.h"
#include "game/ui/debugger/ui_state.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    FORM_WIDTH = 80,
    FOOT_ROWS = 6, // a rule, two rows of help, the completions, and two rows for errors
};

void form_release(FormDialog *form)
{
    for (int i = 0; i < form->rows.count; i++)
        bt_text_release(&form->rows.items[i].line.text);
    free(form->rows.items);
    bt_arena_release(&form->arena);
    bt_text_release(&form->problem);
    bt_text_release(&form->remark);
    paths_release(&form->words);
    *form = (FormDialog){0};
}

void form_add_row(FormDialog *form, const char *label, const char *text, const char *if_empty,
                  const char *doc)
{
    FormRow row = {bt_arena_text(&form->arena, label), bt_arena_text(&form->arena, doc),
                   bt_arena_text(&form->arena, if_empty), .was = bt_arena_text(&form->arena, text)};
    bt_text_add(&row.line.text, text);
    *BT_PUSH(form->rows) = row;
}

void form_review(Ui *ui)
{
    bt_text_clear(&ui->form.problem);
    bt_text_clear(&ui->form.remark);
    paths_release(&ui->form.words);
    ui->form.review(ui);
}

void form_fill_in(Ui *ui, const char *label, const char *text)
{
    for (int i = 0; i < ui->form.rows.count; i++) {
        if (strcmp(ui->form.rows.items[i].label, label) != 0)
            continue;
        line_edit_insert(&ui->form.rows.items[i].line, text);
        if (ui->form.cursor == i) // move the cursor off the row that was just filled in
            ui->form.cursor = 0;
    }
    form_review(ui);
}

/* The text that completing to `word` would insert at the caret, or NULL if it does not match. */
static const char *rest_of(const LineEdit *line, const char *word)
{
    const char *text = bt_text_view(&line->text);
    const int caret = line_edit_caret(line);
    int start = caret;
    while (start > 0 &&
           (isalnum((unsigned char)text[start - 1]) || strchr("_./$", text[start - 1])))
        start--;
    const size_t length = (size_t)(caret - start);
    return (length > 0 || caret == 0) && strncmp(text + start, word, length) == 0 ? word + length
                                                                                  : NULL;
}

/* Completes the word at the caret. Returns false if there is nothing to add. */
static bool complete(FormDialog *form)
{
    LineEdit *line = &form->rows.items[form->cursor].line;
    const char *best = NULL;
    for (int i = 0; i < form->words.count && line->text.length > 0; i++) {
        const char *rest = rest_of(line, form->words.items[i]);
        best = rest && (!best || !*rest) ? rest : best;
    }
    if (best)
        line_edit_insert(line, best);
    return best && *best;
}

static void move_by(FormDialog *form, int rows)
{
    form->cursor = (form->cursor + rows + form->rows.count) % form->rows.count;
}

static void press(Ui *ui, int key)
{
    FormDialog *form = &ui->form;
    if (key == PRESS_ENTER && form->problem.length == 0) {
        ui->mode = NULL;
        form->submit(ui);
        return;
    }
    if (key == PRESS_WHEEL_UP || key == PRESS_WHEEL_DOWN)
        form->cursor = bt_clamp(form->cursor + key_list_step(key), 0, form->rows.count - 1);
    else if (key == PRESS_ARROW + DIRECTION_SOUTHEAST ||
             key == PRESS_ARROW + DIRECTION_NORTHEAST) // the page keys
        form->cursor = bt_clamp(form->cursor + (key == PRESS_ARROW + DIRECTION_SOUTHEAST ? 1 : -1) *
                                                   bt_max(form->list.height - 1, 1),
                                0, form->rows.count - 1);
    else if (key == PRESS_ARROW + DIRECTION_SOUTH || (key == PRESS_TAB && !complete(form)))
        move_by(form, 1);
    else if (key == PRESS_ARROW + DIRECTION_NORTH || key == PRESS_BACK_TAB)
        move_by(form, -1);
    else
        line_edit_press(&form->rows.items[form->cursor].line, key);
    form_review(ui);
}

static void mouse(Ui *ui, int x, int y, Press press)
{
    FormDialog *form = &ui->form;
    const int row = form->first_shown + y - form->list.y;
    if (press == PRESS_CLICK && box_contains(form->list, x, y) && row < form->rows.count) {
        form->cursor = row;
        form_review(ui);
    }
}

static void paste(Ui *ui, const char *text)
{
    line_edit_insert(&ui->form.rows.items[ui->form.cursor].line, text);
    form_review(ui);
}

static void draw_rows(FormDialog *form, Box box)
{
    int label_width = 0;
    for (int i = 0; i < form->rows.count; i++)
        label_width = bt_max(label_width, text_width(form->rows.items[i].label));
    form->list = box;
    form->first_shown =
        bt_max(bt_clamp(form->first_shown, form->cursor - box.height + 1, form->cursor), 0);
    const int first = form->first_shown;
    for (int i = first; i < form->rows.count && i - first < box.height; i++) {
        const FormRow *row = &form->rows.items[i];
        Pen pen = pen_at(box, i - first);
        if (i - first == box.height - 1 && i + 1 < form->rows.count)
            pen_write_right(&pen, INKED(INK_FAINT), "▼%d", form->rows.count - i - 1);
        pen_write(&pen, i == form->cursor ? BOLD(INK_YELLOW) : INKED(INK_GRAY), "%s", row->label);
        pen_pad(&pen, INKED(INK_PLAIN), box.x + bt_min(label_width, box.width / 3));
        pen_write(&pen, INKED(INK_PLAIN), "  ");
        if (i == form->cursor)
            line_edit_draw(&row->line, &pen);
        else
            pen_write(&pen, INKED(INK_PLAIN), "%s", bt_text_view(&row->line.text));
        if (row->line.text.length == 0 && *row->if_empty)
            pen_write(&pen, INKED(INK_FAINT), "(%s)", row->if_empty);
    }
}

static void draw_words(const FormDialog *form, Pen pen)
{
    const LineEdit *line = &form->rows.items[form->cursor].line;
    const char *lead = line->text.length > 0 ? "Tab:" : "Such as:";
    for (int i = 0; i < form->words.count && pen.x < pen.end; i++) {
        const char *rest = rest_of(line, form->words.items[i]);
        if (!rest || !*rest)
            continue;
        if (pen.x + text_width(lead) + text_width(form->words.items[i]) >= pen.end)
            return;
        pen_write(&pen, INKED(INK_FAINT), "%s", lead);
        pen_write(&pen, INKED(INK_CYAN), " %s", form->words.items[i]);
        lead = "";
    }
}

static void draw(Ui *ui, Box screen)
{
    FormDialog *form = &ui->form;
    char *hint = ui->host->hint(ui); // keep the hint visible, since it may say what to type
    Box below = box_take_bottom(&screen, hint ? wrapped_height(hint, screen.width - 2) : 0);
    draw_fill(below, INKED(INK_PLAIN));
    draw_wrapped(box_inset(below, 1), 0, INKED(INK_CYAN), hint ? hint : "");
    free(hint);
    const int width = screen.width > 110 ? 104 : FORM_WIDTH;
    Box box = draw_frame(box_centred(screen, width, form->rows.count + FOOT_ROWS + 2), form->title);
    Box foot = box_take_bottom(&box, FOOT_ROWS);
    draw_rows(form, box);
    draw_rule(box_take_top(&foot, 1), 0, NULL);
    draw_wrapped(box_take_top(&foot, 2), 0, INKED(INK_GRAY), form->rows.items[form->cursor].doc);
    draw_words(form, pen_at(box_take_top(&foot, 1), 0));
    if (form->problem.length > 0)
        draw_wrapped(foot, 0, BOLD(INK_RED), form->problem.chars);
    else
        draw_wrapped(foot, 0, INKED(INK_GREEN), bt_text_view(&form->remark));
}

FormDialog *form_open(Ui *ui, const char *title, void (*review)(Ui *), void (*submit)(Ui *))
{
    static const Mode form_mode = {
        press, draw, .paste = paste, .mouse = mouse,
        .keys = "Up/Down/PgDn field   Tab complete   Ctrl-U clear   Enter write it   Esc cancel"};
    form_release(&ui->form);
    ui->form = (FormDialog){.review = review, .submit = submit};
    ui->form.title = bt_arena_text(&ui->form.arena, title);
    ui->mode = &form_mode;
    return &ui->form;
}
