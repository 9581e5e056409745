/* Log messages that come from comparing the state before and after a turn, not from events. */
#ifndef GAME_NARRATION_LOOKOUT_H
#define GAME_NARRATION_LOOKOUT_H

#include "game/narration/journal.h"

/* How things stood before the turn. */
typedef struct {
    int32_t level;
    Cell at;
    BT_LIST(ActorId) in_view;
} Lookout;

Lookout lookout_before(const World *world);
/* Logs a new level, a pet left behind, newly visible creatures and items underfoot. Releases
 * `before`. */
void lookout_after(Lookout *before, const World *world, Journal *journal);

/* Its title, or "Level 3". Caller frees. */
char *level_name(const World *world, int level);

#endif
