/* A creature's blackboard, with each belief's source and age. */
#include "game/ui/debugger/panel.h"
#include "game/ui/term/pen.h"

enum {
    LEAST_BELIEFS = 3, // the fewest beliefs to show; doubled in a tall overlay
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

static void draw_belief(const Subject *subject, BtKey key, Pen pen, bool is_asked)
{
    const BtAgent *agent = &subject->agent;
    const BtBelief belief = bt_board_get(agent, key);
    const bool is_set = belief.value.kind != BT_UNSET;
    const int value_column = pen.x + (pen.end - pen.x < 50 ? 12 : 18);
    const BtSourceName *source = bt_registry_source(bt_tree_registry(agent->tree), belief.source);
    if (is_set)
        pen_write_right(&pen, INKED(INK_GRAY), "%-5s %3d", source ? source->name : "",
                        agent->turn - belief.turn);
    const Ink ink = interest_in(agent, key) <= INTEREST_USED ? INK_CYAN : INK_FAINT;
    pen_write(&pen, (Style){ink, .is_reversed = is_asked}, "%s", bt_key_name(agent->tree, key));
    pen_write(&pen, INKED(INK_PLAIN), " ");
    pen_pad(&pen, INKED(INK_PLAIN), value_column);
    char *value = bt_value_text(agent, belief.value);
    pen_write(&pen, INKED(is_set ? INK_PLAIN : INK_FAINT), "%s", value);
    free(value);
}

static int least_rows(const Subject *subject)
{
    const Keys keys = board_keys(&subject->agent);
    free(keys.items);
    return 1 + bt_min(keys.count, subject->is_roomy ? 2 * LEAST_BELIEFS : LEAST_BELIEFS);
}

static int rows_taken(BT_UNUSED const Subject *subject, int most)
{
    return most;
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
    int first = 0;
    for (int i = box.height; i < keys.count; i++) {
        if (keys.items[i] == asked)
            first = i - box.height + 1;
    }
    for (int row = 0; row < box.height && first + row < keys.count; row++)
        draw_belief(subject, keys.items[first + row], pen_at(box, row),
                    keys.items[first + row] == asked);
    free(keys.items);
}

const Panel board_panel = {least_rows, rows_taken, draw};
