/* The panel that shows a creature's blackboard, with each value's source and age. */
#include "game/ui/debugger/panel.h"
#include "game/ui/term/pen.h"

enum {
    LEAST_BELIEFS = 2, // the fewest keys to show; doubled in a tall overlay
    WIDE_PANEL = 50,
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

/* Such as "heard 1 turn ago". It is empty if the value's source is not worth showing, as for the
 * clock. */
static char *origin_text(const BtAgent *agent, BtBelief belief, bool is_short)
{
    const BtSourceName *source = bt_registry_source(bt_tree_registry(agent->tree), belief.source);
    if (belief.value.kind == BT_UNSET || belief.source == BT_SOURCE_FIRST_VALUE || !source ||
        source->is_routine)
        return bt_duplicate_text("");
    const int age = agent->turn - belief.turn;
    const char *verb = belief.source == BT_SOURCE_TREE      ? "set"
                       : belief.source == BT_SOURCE_OUTSIDE ? "given"
                                                            : source->phrase;
    if (age == 0)
        return bt_format("%s now", verb);
    const BtRegistry *registry = bt_tree_registry(agent->tree);
    return is_short && bt_turns_per_unit(registry) == 0
               ? bt_format("%s %d ago", verb, age)
               : bt_format("%s %s ago", verb, bt_duration_text(registry, age).text);
}

/* Draws one row, and takes ownership of `value`. */
static void draw_row(const BtAgent *agent, Pen pen, Style style, const char *name, BtBelief belief,
                     char *value)
{
    const bool is_narrow = pen.end - pen.x < WIDE_PANEL;
    const int value_column = pen.x + (is_narrow ? 11 : 16);
    const int origin_column = (pen.x + pen.end) / 2 + 6;
    char *origin = origin_text(agent, belief, is_narrow);
    pen_write(&pen, style, "%s", name);
    pen.x = bt_max(pen.x + 1, value_column);
    pen_write(&pen, INKED(belief.value.kind != BT_UNSET ? INK_PLAIN : INK_FAINT), "%s", value);
    pen.x = bt_max(pen.x + 1, bt_min(origin_column, pen.end - text_width(origin)));
    pen_write_or_cut(&pen, INKED(INK_GRAY), origin);
    free(origin);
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
    const Style style = {interest_in(agent, key) <= INTEREST_USED ? INK_MAGENTA : INK_FAINT,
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

static int rows_for_keys(const Subject *subject, Interest least_interest)
{
    const Keys keys = board_keys(&subject->agent);
    int rows = 0;
    for (int i = 0; i < keys.count && interest_in(&subject->agent, keys.items[i]) <= least_interest;
         i++)
        rows += rows_of_key(&subject->agent, keys.items[i]);
    free(keys.items);
    return rows;
}

static int least_rows(const Subject *subject)
{
    const int rows = rows_for_keys(subject, INTEREST_UNSET);
    return rows == 0 ? 0 : 1 + bt_min(rows, subject->is_roomy ? 2 * LEAST_BELIEFS : LEAST_BELIEFS);
}

static int rows_taken(const Subject *subject, int most)
{
    return bt_max(
        least_rows(subject),
        bt_min(most, least_rows(subject) > 0 ? 1 + rows_for_keys(subject, INTEREST_USED) : 0));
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
    draw_wrapped(box_take_top(&box, 1), 0, BOLD(INK_GRAY), "Blackboard");

    const BtKey asked = ui->is_asking ? ui->asked_key : BT_NO_KEY;
    for (int i = first_key_shown(&subject->agent, keys, asked, box.height);
         i < keys.count && box.height > 0; i++)
        box_take_top(&box, draw_key(&subject->agent, keys.items[i], box, keys.items[i] == asked));
    free(keys.items);
}

const Panel board_panel = {least_rows, rows_taken, draw};
