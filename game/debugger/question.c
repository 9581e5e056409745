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

void group_turn(TurnGroups *groups, char *text, int32_t turn)
{
    int index = groups->count - 1;
    while (index >= 0 && strcmp(groups->items[index].text, text) != 0)
        index--;
    TurnGroup *group = index < 0 ? BT_PUSH(*groups) : &groups->items[index];
    if (index < 0)
        *group = (TurnGroup){text};
    else
        free(text);
    if (group->turns.count == 0 || group->turns.items[group->turns.count - 1] != turn)
        *BT_PUSH(group->turns) = turn;
}

void add_group_turns(BtText *out, const TurnGroup *group)
{
    const int32_t *turns = group->turns.items;
    bt_text_add(out, group->turns.count == 1 ? "Turn " : "Turns ");
    for (int first = 0, last = 0; first < group->turns.count; first = ++last) {
        while (last + 1 < group->turns.count && turns[last + 1] == turns[last] + 1)
            last++;
        bt_text_format(out, "%s%d", first > 0 ? ", " : "", turns[first]);
        if (last > first)
            bt_text_format(out, "-%d", turns[last]);
    }
}

void groups_release(TurnGroups *groups)
{
    for (int i = 0; i < groups->count; i++) {
        free(groups->items[i].text);
        free(groups->items[i].turns.items);
    }
    free(groups->items);
    *groups = (TurnGroups){0};
}

void answer_with_groups(Answer *answer, char *heading)
{
    answer->line = bt_duplicate_text(heading);
    answer->facts = bt_fact_create("range", answer->question.turn, heading);
    for (int i = 0; i < answer->groups.count; i++) {
        const TurnGroup *group = &answer->groups.items[i];
        BtText row = {0};
        add_group_turns(&row, group);
        bt_text_format(&row, ": %s", group->text);
        bt_fact_add(answer->facts, BT_FACT_FOLLOWS,
                    bt_fact_create("group", group->turns.items[0], bt_text_take(&row)));
    }
}

int32_t tracks_next_news(const TimelineTracks *tracks, const Track *track, int32_t turn, int way)
{
    for (turn += way; turn >= tracks->first_turn && turn <= tracks->last_turn; turn += way) {
        if (track->entries[turn - tracks->first_turn].is_news)
            return turn;
    }
    return 0;
}

void tracks_release(TimelineTracks *tracks)
{
    free(tracks->rows.items);
    bt_arena_release(&tracks->arena);
    *tracks = (TimelineTracks){0};
}
