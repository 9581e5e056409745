#include "game/ui/debugger/facts.h"

#include "game/ui/debugger/ui_state.h"
#include "game/ui/term/pen.h"

#include <stdlib.h>

enum {
    ROOMY_HEIGHT = 36, // on a screen this tall, the page covers only the lower half
    PAGE_ROWS = 8,
    MOST_INDENT = 24,
};

static FactPage *top_page(const Ui *ui)
{
    return &ui->facts.items[ui->facts.count - 1];
}

static void push_page(Ui *ui, Question question)
{
    question.is_deep = true;
    *BT_PUSH(ui->facts) = (FactPage){.answer = source_ask(ui->source, question)};

    // The cursor starts on the first fact that has a follow-up question.
    FactPage *page = top_page(ui);
    const FactRows rows = fact_rows(page->answer.facts);
    Question lead;
    for (int row = rows.count - 1; row >= 0; row--) {
        if (rows.items[row].fact->kind != BT_FACT_DECISION &&
            source_follow_fact(ui->source, &page->answer, rows.items[row].fact, &lead))
            page->cursor = row;
    }
    free(rows.items);
}

/* Finds the follow-up question for the fact under the cursor. Returns false if it has none. */
static bool lead_at_cursor(const Ui *ui, Question *lead)
{
    const FactPage *page = top_page(ui);
    const FactRows rows = fact_rows(page->answer.facts);
    const bool leads =
        source_follow_fact(ui->source, &page->answer, rows.items[page->cursor].fact, lead);
    free(rows.items);
    *lead = leads ? *lead : page->answer.question;
    return leads;
}

static void jump_to(Ui *ui, Question question)
{
    travel_to(ui, question.turn);
    const BtTree *tree = ui->source->get_agent(ui->source, question.who).tree;
    if (tree)
        ui_choose(ui, question.who);
    why_begin(ui);
    if (tree && tree == question.tree) {
        ui->asked_node = question.topic == ABOUT_NODE ? question.node : BT_NO_NODE;
        ui->asked_key = question.topic == ABOUT_KEY ? question.key : BT_NO_KEY;
    }
}

static void go_back(Ui *ui)
{
    answer_release(&top_page(ui)->answer);
    if (--ui->facts.count == 0)
        ui->mode = ui->screen ? NULL : &why_mode;
}

static void move_cursor(FactPage *page, Direction direction)
{
    static const int steps[DIRECTION_COUNT] = {
        [DIRECTION_NORTH] = -1,
        [DIRECTION_SOUTH] = 1,
        [DIRECTION_NORTHEAST] = -PAGE_ROWS,
        [DIRECTION_SOUTHEAST] = PAGE_ROWS,
        [DIRECTION_NORTHWEST] = -BT_LARGEST,
        [DIRECTION_SOUTHWEST] = BT_LARGEST,
    };
    const FactRows rows = fact_rows(page->answer.facts);
    page->cursor = bt_clamp(page->cursor + steps[direction], 0, rows.count - 1);
    free(rows.items);
}

static void press(Ui *ui, int key)
{
    const bool is_arrow = key_command(key) == COMMAND_MOVE;
    Question lead;
    const bool leads = lead_at_cursor(ui, &lead);
    if (key == PRESS_ENTER || (is_arrow && key_direction(key) == DIRECTION_EAST)) {
        if (leads)
            push_page(ui, lead);
    } else if (key == PRESS_BACKSPACE || (is_arrow && key_direction(key) == DIRECTION_WEST)) {
        go_back(ui);
    } else if (is_arrow) {
        move_cursor(top_page(ui), key_direction(key));
    } else if (key_command(key) == COMMAND_JUMP) {
        ui->mode = NULL;
        jump_to(ui, lead);
    } else if (key_command(key) == COMMAND_WHY) {
        ui->mode = ui->screen ? NULL : &why_mode;
    }
}

/* The box for a row's text. The row's ">" or "-" mark goes to the left of this box. */
static Box text_box(Box box, FactRow row)
{
    return box_take_right(&box, box.width - bt_min(2 * row.depth, MOST_INDENT) - 2);
}

static Ink ink_for(const BtFact *fact)
{
    return fact->role == BT_FACT_MISSED   ? INK_ORANGE
           : fact->role == BT_FACT_DETAIL ? INK_GRAY
                                          : INK_PLAIN;
}

static void draw_rows(const Ui *ui, const FactPage *page, Box box)
{
    const FactRows rows = fact_rows(page->answer.facts);
    int below_cursor = 0;
    for (int i = 0; i <= page->cursor + 1 && i < rows.count; i++)
        below_cursor +=
            wrapped_height(rows.items[i].fact->text, text_box(box, rows.items[i]).width);

    int line = bt_min(box.height - below_cursor, 0);
    for (int i = 0; i < rows.count && line < box.height; i++) {
        const BtFact *fact = rows.items[i].fact;
        const Box text = text_box(box, rows.items[i]);
        Question lead;
        Pen pen = pen_at((Box){text.x - 2, text.y, 1, text.height}, line);
        pen_write(&pen, BOLD(INK_YELLOW),
                  source_follow_fact(ui->source, &page->answer, fact, &lead) ? ">" : "-");
        line += draw_wrapped(text, line, (Style){ink_for(fact), .is_reversed = i == page->cursor},
                             fact->text);
    }
    free(rows.items);
}

static void draw(Ui *ui, Box screen)
{
    const FactPage *page = top_page(ui);
    BtText title = {0};
    bt_text_add_owned(&title, ui->source->agent_name(ui->source, page->answer.question.who));
    bt_text_separate(&title, ", ");
    if (page->answer.question.first_turn > 0)
        bt_text_add_owned(&title, range_text(ui->source->registry, page->answer.question.first_turn,
                                             page->answer.question.turn));
    else
        bt_text_add(&title, bt_time_text(ui->source->registry, page->answer.question.turn).text);
    if (ui->facts.count > 1)
        bt_text_format(&title, " (%d deep)", ui->facts.count - 1);
    const Box box =
        screen.height >= ROOMY_HEIGHT ? box_take_bottom(&screen, screen.height / 2) : screen;
    draw_rows(ui, page, draw_frame(box, title.chars));
    bt_text_release(&title);
}

void facts_open(Ui *ui, Question question)
{
    static const Mode facts_mode = {
        press, draw,
        .keys = "Up/Down choose   Enter its cause   Left back   : jump there   Esc close"};
    facts_release(&ui->facts);
    push_page(ui, question);
    ui->mode = &facts_mode;
}

void facts_release(FactPages *pages)
{
    for (int i = 0; i < pages->count; i++)
        answer_release(&pages->items[i].answer);
    free(pages->items);
    *pages = (FactPages){0};
}
