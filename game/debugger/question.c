#include "game/debugger/question.h"

#include <stdlib.h>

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
