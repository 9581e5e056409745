#include "game/ui/modes/modes.h"

#include "game/session/keys.h"
#include "game/timeline/timeline.h"
#include "game/ui/debugger/node_look.h"
#include "game/ui/modes/state.h"
#include "game/ui/panels/layers.h"
#include "game/ui/panels/panels.h"
#include "game/ui/term/pen.h"

enum {
    HELP_COLUMN = 38,
};

static void scroll_page(Ui *ui, int key)
{
    static const int rows[DIRECTION_COUNT] = {
        [DIRECTION_NORTH] = -1,
        [DIRECTION_SOUTH] = 1,
        [DIRECTION_NORTHEAST] = -15,
        [DIRECTION_SOUTHEAST] = 15,
        [DIRECTION_NORTHWEST] = -BT_LARGEST,
        [DIRECTION_SOUTHWEST] = BT_LARGEST,
    };
    if (key_command(key) != COMMAND_MOVE)
        ui->mode = NULL;
    else if (abs(ui->play->page.scroll) < BT_LARGEST)
        ui->play->page.scroll += rows[key_direction(key)];
}

static void open_page(Ui *ui, const Mode *page)
{
    ui->mode = page;
    ui->play->page.scroll = 0;
}

/* Draws the help for one group of keys, and returns the next free row. */
static int draw_key_group(const Ui *ui, Box box, int row, KeyGroup group)
{
    Pen pen = pen_at(box, row++);
    pen_write(&pen, BOLD(INK_PLAIN), "%s", key_group_names[group]);
    for (const KeyBinding *binding = key_bindings; binding->letters; binding++) {
        if (binding->group != group || !binding->shown ||
            (ui->screen && (binding->traits & KEY_NEEDS_MAP)))
            continue;
        pen = pen_at(box, row++);
        pen_write(&pen, BOLD(INK_YELLOW), "%-*s ", group == KEY_GROUP_STUDYING ? 4 : 8,
                  binding->shown);
        pen_write(&pen, INKED(INK_GRAY), "%s", binding->help);
    }
    return row;
}

static int draw_help_text(const Ui *ui, Box box, int top)
{
    const KeyGroup own = !ui->screen                     ? KEY_GROUP_PLAYING
                         : ui->screen == &diagram_screen ? KEY_GROUP_DIAGRAM
                                                         : KEY_GROUP_TIMELINE;
    const bool has_columns = box.width >= 2 * HELP_COLUMN;
    const Box right = {box.x + HELP_COLUMN + 1, box.y, box.width - HELP_COLUMN - 1, box.height};
    const int left_end = draw_key_group(ui, box, top, own);
    const int right_end = draw_key_group(ui, has_columns ? right : box,
                                         has_columns ? top : left_end + 1, KEY_GROUP_STUDYING);
    const int row = left_end > right_end ? left_end : right_end;
    return row - top +
           draw_wrapped(
               box, row, INKED(INK_GRAY),
               "In a tree:  " MARKS_LEGEND "\n"
               "            ! interrupted  - off  ~ a service  ▼5 five more rows\n"
               "On the map: + ' doors  = bars  ≈ water  ; tall grass  < > stairs\n"
               "Creatures:  ? suspicious  ! alert  z asleep  * stunned  underlined: yours\n"
               "A creature's file reloads as you save it, from any editor.");
}

static void draw_help(Ui *ui, Box screen)
{
    const Box box = draw_frame(box_centred(screen, 2 * HELP_COLUMN + 8, 28), "Keys");
    ui->play->page.scroll = bt_clamp(ui->play->page.scroll, 0,
                                     draw_help_text(ui, (Box){.width = box.width}, 0) - box.height);
    draw_help_text(ui, box, -ui->play->page.scroll);
}

void open_help_page(Ui *ui)
{
    static const Mode help_mode = {scroll_page, draw_help, .keys = "Up/Down scroll   Esc back"};
    open_page(ui, &help_mode);
}

/* The message history opens at the latest message, so its scroll offset is 0 or less. */
static void draw_history(Ui *ui, Box screen)
{
    const Timeline *timeline = ui_game(ui)->timeline;
    Box turns = draw_frame(screen, "Messages");
    const Box box = box_take_right(&turns, turns.width - 7);
    const int count = timeline_messages_in_view(timeline);
    ui->play->page.scroll = bt_clamp(ui->play->page.scroll, count > 0 ? 1 - count : 0, 0);
    int row = box.height;
    for (int i = count - 1 + ui->play->page.scroll; i >= 0 && row > 0; i--) {
        const Message *message = &timeline->journal.log.items[i];
        row -= wrapped_height(message->text, box.width);
        Pen pen = pen_at(turns, row);
        pen_write(&pen, INKED(INK_FAINT), "%6d", message->turn);
        draw_wrapped(box, row, INKED(tone_ink(message->tone)), message->text);
    }
}

void open_log_page(Ui *ui)
{
    static const Mode log_mode = {scroll_page, draw_history,
                                  .keys = "Up/Down scroll   PgUp/PgDn page   Esc back"};
    open_page(ui, &log_mode);
}

static void draw_text_page(Ui *ui, Box screen)
{
    const Box box = draw_frame(screen, "Bestiary");
    ui->play->page.scroll =
        bt_clamp(ui->play->page.scroll, 0,
                 wrapped_height(bt_text_view(&ui->play->page.text), box.width) - box.height);
    draw_wrapped(box, -ui->play->page.scroll, INKED(INK_PLAIN), bt_text_view(&ui->play->page.text));
}

BtText *open_text_page(Ui *ui)
{
    static const Mode text_mode = {scroll_page, draw_text_page,
                                   .keys = "Up/Down scroll   PgUp/PgDn page   Esc back"};
    open_page(ui, &text_mode);
    bt_text_clear(&ui->play->page.text);
    return &ui->play->page.text;
}
