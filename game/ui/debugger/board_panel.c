/* A creature's blackboard, with each belief's source and age. */
#include "game/ui/debugger/panel.h"
#include "game/ui/term/pen.h"

enum {
    LEAST_BELIEFS = 3,  // the fewest beliefs to show; doubled in a tall overlay
    LISTED_ENTRIES = 3, // of each table
};

typedef enum {
    INTEREST_FRESH, // set by a sense or by the tree, and used by the tree
    INTEREST_USED,
    INTEREST_SENSED, // set by a sense, but not used by the tree
    INTEREST_UNSET,
    INTEREST_NONE,
} Interest;

static Interest interest_in(const BtAgent *agent, BtKey key)
{
    const BtKeyInfo *info = bt_key_info(agent->tree, key);
    int entries = 0;
    if (info->table && bt_table_indexes(agent, key, &entries) && entries > 0)
        return INTEREST_FRESH;
    const BtBelief belief = bt_board_get(agent, key);
    const bool is_used = info->is_used || !info->host;
    const BtSourceName *source = bt_registry_source(bt_tree_registry(agent->tree), belief.source);
    const bool is_plain_fact =
        belief.source == BT_SOURCE_FIRST_VALUE || (source && source->is_routine);
    if (belief.value.kind == BT_UNSET)
        return is_used ? INTEREST_UNSET : INTEREST_NONE;
    if (is_used)
        return is_plain_fact ? INTEREST_USED : INTEREST_FRESH;
    return is_plain_fact ? INTEREST_NONE : INTEREST_SENSED;
}

Keys board_keys(const BtAgent *agent)
{
    Keys keys = {0};
    for (Interest interest = 0; interest < INTEREST_NONE; interest++) {
        for (BtKey key = 1; key <= bt_tree_key_count(agent->tree); key++) {
            if (interest_in(agent, key) == interest)
                *BT_PUSH(keys) = key;
        }
    }
    return keys;
}

/* Draws one row, and takes ownership of `value`. */
static void draw_row(const BtAgent *agent, Pen pen, Style style, const char *name, BtBelief belief,
                     char *value)
{
    const bool is_set = belief.value.kind != BT_UNSET;
    const int value_column = pen.x + (pen.end - pen.x < 50 ? 12 : 18);
    const BtSourceName *source = bt_registry_source(bt_tree_registry(agent->tree), belief.source);
    if (is_set)
        pen_write_right(&pen, INKED(INK_GRAY), "%-5s %3d", source ? source->name : "",
                        agent->turn - belief.turn);
    pen_write(&pen, style, "%s", name);
    pen_write(&pen, INKED(INK_PLAIN), " ");
    pen_pad(&pen, INKED(INK_PLAIN), value_column);
    pen_write(&pen, INKED(is_set ? INK_PLAIN : INK_FAINT), "%s", value);
    free(value);
}

/* Draws a table's size and its largest entries. Returns the number of rows. */
static int draw_table(const BtAgent *agent, BtKey key, Style style, Box box)
{
    int count = 0;
    BtEntry *entries = bt_table_entries(agent, key, &count);
    draw_row(agent, pen_at(box, 0), style, bt_key_name(agent->tree, key), (BtBelief){0},
             bt_format("%d entr%s", count, count == 1 ? "y" : "ies"));
    const int listed = bt_min(bt_min(count, LISTED_ENTRIES), box.height - 1);
    for (int i = 0; i < listed; i++) {
        char *index = bt_index_text(agent, entries[i].index);
        char *name = bt_format(" [%s]", index);
        draw_row(agent, pen_at(box, 1 + i), INKED(style.ink), name, entries[i].belief,
                 bt_value_text(agent, entries[i].belief.value));
        free(index);
        free(name);
    }
    free(entries);
    return 1 + listed;
}

/* Draws a key at the top of `box`. Returns the number of rows. */
static int draw_key(const BtAgent *agent, BtKey key, Box box, bool is_asked)
{
    const Style style = {interest_in(agent, key) <= INTEREST_USED ? INK_CYAN : INK_FAINT,
                         .is_reversed = is_asked};
    if (bt_key_info(agent->tree, key)->table)
        return draw_table(agent, key, style, box);
    const BtBelief belief = bt_board_get(agent, key);
    draw_row(agent, pen_at(box, 0), style, bt_key_name(agent->tree, key), belief,
             bt_value_text(agent, belief.value));
    return 1;
}

static int rows_of_key(const BtAgent *agent, BtKey key)
{
    int entries = 0;
    if (bt_key_info(agent->tree, key)->table)
        bt_table_indexes(agent, key, &entries);
    return 1 + bt_min(entries, LISTED_ENTRIES);
}

static int least_rows(const Subject *subject)
{
    const Keys keys = board_keys(&subject->agent);
    int rows = 0;
    for (int i = 0; i < keys.count; i++)
        rows += rows_of_key(&subject->agent, keys.items[i]);
    free(keys.items);
    return 1 + bt_min(rows, subject->is_roomy ? 2 * LEAST_BELIEFS : LEAST_BELIEFS);
}

static int rows_taken(BT_UNUSED const Subject *subject, int most)
{
    return most;
}

/* Scrolls the list just far enough to show the key that is asked about. */
static int first_key_shown(const BtAgent *agent, Keys keys, BtKey asked, int rows)
{
    int first = 0;
    while (first < keys.count && keys.items[first] != asked)
        first++;
    if (first == keys.count)
        return 0;
    for (rows -= rows_of_key(agent, asked); first > 0; first--) {
        rows -= rows_of_key(agent, keys.items[first - 1]);
        if (rows < 0)
            break;
    }
    return first;
}

static void draw(const Subject *subject, Box box)
{
    const Ui *ui = subject->ui;
    const Keys keys = board_keys(&subject->agent);
    const Box title = box_take_top(&box, 1);
    draw_rule(title, 0, "Blackboard");
    Pen pen = pen_at(title, 0);
    pen_write_right(&pen, INKED(INK_GRAY), " from  age");

    const BtKey asked = ui->is_asking ? ui->asked_key : BT_NO_KEY;
    for (int i = first_key_shown(&subject->agent, keys, asked, box.height);
         i < keys.count && box.height > 0; i++)
        box_take_top(&box, draw_key(&subject->agent, keys.items[i], box, keys.items[i] == asked));
    free(keys.items);
}

const Panel board_panel = {least_rows, rows_taken, draw};
