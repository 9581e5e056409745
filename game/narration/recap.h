/* The story of a game, from the milestones in its journal. */
#ifndef GAME_NARRATION_RECAP_H
#define GAME_NARRATION_RECAP_H

#include "game/narration/journal.h"
#include "game/sim/world/world.h"

/* A line each for the route, who never noticed the player, and who was turned on whom; but none
 * where there is nothing to tell. Caller frees. */
char *recap_text(const World *world, const Journal *journal, int position);
/* The milestones that are most worth going back to, from that turn on, in the order of time.
 * Returns how many. */
int recap_moments(const Journal *journal, int position, int32_t first_turn, const Message **moments,
                  int room);

#endif
