/* The story of a game, from the milestones in its journal. */
#ifndef GAME_NARRATION_RECAP_H
#define GAME_NARRATION_RECAP_H

#include "game/narration/journal.h"
#include "game/sim/world/world.h"

/* Up to three lines: the route, who never noticed the player, and who was turned against whom.
 * Caller frees. */
char *recap_text(const World *world, const Journal *journal, int position);
/* The most notable milestones from that turn on, in order of time. Returns how many. */
int recap_moments(const Journal *journal, int position, int32_t first_turn, const Message **moments,
                  int room);

#endif
