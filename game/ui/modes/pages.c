/* Pages that cover the game: help, the message history and the inventory. */
#include "game/ui/panels/layers.h"

enum {
    HELP_COLUMN = 38,
};

Ink tone_ink(Tone tone)
{
    static const Ink inks[] = {[TONE_PLAIN] = INK_PLAIN,
                               [TONE_SPEECH] = INK_CYAN,
                               [TONE_GOOD] = INK_GREEN,
                               [TONE_DANGER] = INK_RED};
    return inks[tone];
}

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
    else if (abs(ui->scroll) < BT_LARGEST)
        ui->scroll += rows[key_direction(key)];
}

/* Gives the row after its last. */
static int draw_key_group(Box box, int row, KeyGroup group)
{
    Pen pen = pen_at(box, row++);
    pen_write(&pen, BOLD(INK_PLAIN), "%s", key_group_names[group]);
    for (const KeyBinding *binding = key_bindings; binding->letters; binding++) {
        if (binding->group != group || !binding->shown)
            continue;
        pen = pen_at(box, row++);
        pen_write(&pen, BOLD(INK_YELLOW), "%-*s ", group == KEY_GROUP_PLAYING ? 8 : 4,
                  binding->shown);
        pen_write(&pen, INKED(INK_GRAY), "%s", binding->help);
    }
    return row;
}

static int draw_help_text(Box box, int top)
{
    const bool has_columns = box.width >= 2 * HELP_COLUMN;
    const Box right = {box.x + HELP_COLUMN + 1, box.y, box.width - HELP_COLUMN - 1, box.height};
    const int left_end = draw_key_group(box, top, KEY_GROUP_PLAYING);
    const int right_end = draw_key_group(has_columns ? right : box,
                                         has_columns ? top : left_end + 1, KEY_GROUP_STUDYING);
    const int row = left_end > right_end ? left_end : right_end;
    return row - top +
           draw_wrapped(box, row, INKED(INK_GRAY),
                        "In a tree:  + succeeded  x failed  > running  . not reached\n"
                        "            ! interrupted  - detached\n"
                        "On the map: + ' doors  = bars  ~ water  ; tall grass  < > stairs\n"
                        "Edit a creature's file in another window: it reloads as you save.");
}

static void draw_help(Ui *ui, Box screen)
{
    const Box box = draw_frame(box_centred(screen, 2 * HELP_COLUMN + 8, 28), "Keys");
    ui->scroll = bt_clamp(ui->scroll, 0, draw_help_text((Box){.width = box.width}, 0) - box.height);
    draw_help_text(box, -ui->scroll);
}

const Mode help_mode = {scroll_page, draw_help, .keys = "Up/Down scroll   Esc back"};

/* It opens at the latest message, so its scroll is 0 or less. */
static void draw_history(Ui *ui, Box screen)
{
    const Timeline *timeline = ui->game->timeline;
    Box turns = draw_frame(screen, "Messages");
    const Box box = box_take_right(&turns, turns.width - 7);
    const int count = timeline_messages_in_view(timeline);
    ui->scroll = bt_clamp(ui->scroll, count > 0 ? 1 - count : 0, 0);
    int row = box.height;
    for (int i = count - 1 + ui->scroll; i >= 0 && row > 0; i--) {
        const Message *message = &timeline->log.items[i];
        row -= wrapped_height(message->text, box.width);
        Pen pen = pen_at(turns, row);
        pen_write(&pen, INKED(INK_FAINT), "%6d", message->turn);
        draw_wrapped(box, row, INKED(tone_ink(message->tone)), message->text);
    }
}

const Mode log_mode = {scroll_page, draw_history,
                       .keys = "Up/Down scroll   PgUp/PgDn page   Esc back"};

static void draw_text_page(Ui *ui, Box screen)
{
    const Box box = draw_frame(screen, "Bestiary");
    ui->scroll =
        bt_clamp(ui->scroll, 0, wrapped_height(bt_text_view(&ui->page), box.width) - box.height);
    draw_wrapped(box, -ui->scroll, INKED(INK_PLAIN), bt_text_view(&ui->page));
}

BtText *open_text_page(Ui *ui)
{
    static const Mode text_mode = {scroll_page, draw_text_page,
                                   .keys = "Up/Down scroll   PgUp/PgDn page   Esc back"};
    ui->mode = &text_mode;
    ui->scroll = 0;
    bt_text_clear(&ui->page);
    return &ui->page;
}

void draw_inventory(const Ui *ui, Box box)
{
    const Actor *player = world_player(ui_world(ui));
    int count = 0;
    for (Item item = 0; item < ITEM_COUNT; item++)
        count += player->carried[item] > 0;
    box = draw_frame(box_centred(box, 72, (count > 0 ? count : 1) + 2), "You carry");
    if (count == 0)
        draw_wrapped(box, 0, INKED(INK_FAINT), "Nothing.");
    for (Item item = 0; item < ITEM_COUNT; item++) {
        if (player->carried[item] == 0)
            continue;
        const ItemInfo *info = &item_info[item];
        const bool is_picked =
            ui->controls.asking == ASKING_ITEM_USE && ui->controls.deed.item == item;
        Pen pen = pen_at(box_take_top(&box, 1), 0);
        pen_write(&pen, BOLD(INK_YELLOW), "%c  ", item_letter(player, item));
        pen_write(&pen, INKED(item_ink(item)), "%c ", info->glyph);
        if (player->carried[item] == 1)
            pen_write(&pen, (Style){.is_reversed = is_picked}, "%s", info->one);
        else
            pen_write(&pen, (Style){.is_reversed = is_picked}, "%d %s", player->carried[item],
                      info->many);
        pen_pad(&pen, INKED(INK_PLAIN), box.x + 24);
        pen_write(&pen, INKED(INK_GRAY), "%s", info->use);
    }
}
