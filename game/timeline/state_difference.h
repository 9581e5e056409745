/* How two worlds differ in anything that a creature could perceive, now or when a timer ends. Their
 * casts may differ, so things are compared by name. */
#ifndef GAME_TIMELINE_STATE_DIFFERENCE_H
#define GAME_TIMELINE_STATE_DIFFERENCE_H

#include "game/sim/world/world.h"

typedef struct {
    char *text;      // "the orc has 3 health; before, 5". NULL if they are alike; to free.
    ActorId subject; // 0 if the difference is in the terrain
} StateDifference;

/* The actor `suspect`, which may be 0, is compared first. */
StateDifference state_difference(const World *now, const World *before, ActorId suspect);
/* The first key that differs, as in "the orc has its key "n" at 2; before, 1". To free; or NULL. */
char *private_difference(const World *now, const World *before);

/* --- key_difference.c */
/* "shows n as 2; before, as 1", for one actor that is alive in both. */
char *shown_key_difference(const Self *now, const Self *before);
/* "has n as 2; before, as 1", among the keys that both of its trees keep to themselves. */
char *private_key_difference(const Self *now, const Self *before);
/* "pack.n of the pack wolves is 2; before, 1". `writer` gets whoever wrote it, or 0. */
char *pack_key_difference(const World *now, const World *before, ActorId *writer);

#endif
