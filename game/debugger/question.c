#include "game/debugger/question.h"

#include <stdlib.h>
#include <string.h>

static void add_rows(FactRows *rows, const BtFact *fact, int depth)
{
    *BT_PUSH(*rows) = (FactRow){fact, depth};
    for (const BtFact *cause = fact->causes; cause; cause = cause->next)
        add_rows(rows, cause, depth + 1);
}

FactRows fact_rows(const BtFact *facts)
{
    FactRows rows = {0};
    add_rows(&rows, facts, 0);
    return rows;
}

void group_turn(TurnGroups *groups, char *text, int32_t turn, int32_t previous)
{
    int index = groups->count - 1;
    while (index >= 0 && strcmp(groups->items[index].text, text) != 0)
        index--;
    TurnGroup *group = index < 0 ? BT_PUSH(*groups) : &groups->items[index];
    if (index < 0)
        *group = (TurnGroup){text};
    else
        free(text);
    const int32_t latest = group->turns.count > 0 ? group->turns.items[group->turns.count - 1] : -1;
    if (latest == turn)
        return;
    if (latest < 0 || latest != previous)
        *BT_PUSH(group->runs) = group->turns.count;
    *BT_PUSH(group->turns) = turn;
}

char *range_text(const BtRegistry *registry, int32_t first_turn, int32_t last_turn)
{
    if (bt_turns_per_unit(registry) == 0)
        return bt_format("turns %d to %d", first_turn, last_turn);
    return bt_format("%s to %s", bt_time_text(registry, first_turn).text,
                     bt_time_text(registry, last_turn).text);
}

/* Such as "Turns 1-4, 9". */
static void add_group_turns(BtText *out, const BtRegistry *registry, const TurnGroup *group)
{
    const bool has_turns = bt_turns_per_unit(registry) == 0;
    bt_text_add(out, !has_turns ? "" : group->turns.count == 1 ? "Turn " : "Turns ");
    for (int i = 0; i < group->runs.count; i++) {
        const int32_t first = group->turns.items[group->runs.items[i]];
        const int32_t last =
            group->turns
                .items[(i + 1 < group->runs.count ? group->runs.items[i + 1] : group->turns.count) -
                       1];
        bt_text_add(out, i > 0 ? ", " : "");
        if (has_turns)
            bt_text_format(out, "%d", first);
        else
            bt_text_add(out, bt_time_text(registry, first).text);
        if (last > first && has_turns)
            bt_text_format(out, "-%d", last);
        else if (last > first)
            bt_text_format(out, " to %s", bt_time_text(registry, last).text);
    }
}

void groups_release(TurnGroups *groups)
{
    for (int i = 0; i < groups->count; i++) {
        free(groups->items[i].text);
        free(groups->items[i].turns.items);
        free(groups->items[i].runs.items);
    }
    free(groups->items);
    *groups = (TurnGroups){0};
}

void answer_with_groups(Answer *answer, const BtRegistry *registry, char *heading)
{
    answer->line = bt_duplicate_text(heading);
    answer->facts = bt_fact_create("range", answer->question.turn, heading);
    for (int i = 0; i < answer->groups.count; i++) {
        const TurnGroup *group = &answer->groups.items[i];
        BtText row = {0};
        add_group_turns(&row, registry, group);
        bt_text_format(&row, ": %s", group->text);
        bt_fact_add(answer->facts, BT_FACT_FOLLOWS,
                    bt_fact_create("group", group->turns.items[0], bt_text_take(&row)));
    }
}

bool question_translate(Question *question, const BtTree *tree)
{
    const BtTree *asked_in = question->tree;
    question->tree = tree;
    if (asked_in == tree || (question->topic != ABOUT_NODE && question->topic != ABOUT_KEY))
        return true;
    if (!tree || !asked_in) // a question about health needs no tree
        return question->topic == ABOUT_KEY && question->key == BT_NO_KEY;
    if (question->topic == ABOUT_KEY) {
        question->key = bt_tree_find_key(tree, bt_key_name(asked_in, question->key));
        return question->key != BT_NO_KEY;
    }
    BtReload *match = bt_reload_create(asked_in, tree);
    question->node = bt_reload_node(match, question->node);
    bt_reload_destroy(match);
    return question->node != BT_NO_NODE;
}

bool is_same_question(const Question *a, const Question *b)
{
    if (a->topic != b->topic || a->who != b->who || a->turn != b->turn)
        return false;
    return a->topic == ABOUT_NODE  ? a->node == b->node
           : a->topic == ABOUT_KEY ? a->key == b->key
           : a->topic == ABOUT_SOMEBODY
               ? a->somebody == b->somebody
               : a->topic != ABOUT_PLACE || (a->place.x == b->place.x && a->place.y == b->place.y);
}
