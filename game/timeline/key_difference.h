/* How the blackboards of two worlds differ. Their trees may differ, so keys are compared by name.
 * Each function gives a text to free, or NULL if there is no difference. */
#ifndef GAME_TIMELINE_KEY_DIFFERENCE_H
#define GAME_TIMELINE_KEY_DIFFERENCE_H

#include "game/sim/world/world.h"

/* "shows n as 2; before, as 1", for one actor that is alive in both. */
char *shown_key_difference(const Self *now, const Self *before);
/* "has n as 2; before, as 1", among the keys that both of its trees keep to themselves. */
char *private_key_difference(const Self *now, const Self *before);
/* "pack.n of the pack wolves is 2; before, 1". `writer` gets whoever wrote it, or 0. */
char *pack_key_difference(const World *now, const World *before, ActorId *writer);

#endif
