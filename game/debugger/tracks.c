#include "game/debugger/tracks.h"

#include <stdlib.h>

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
