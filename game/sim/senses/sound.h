/* How far one sound has to travel to each ear.
 *
 * The cost is that of the cheapest way, which a flood from the source finds. A clear line or a
 * sweep gives the same cost sooner for most ears, and tests/game/crowd_test.c holds them to the
 * flood. */
#ifndef GAME_SIM_SENSES_SOUND_H
#define GAME_SIM_SENSES_SOUND_H

#include "game/sim/world/world.h"

/* All after `source` starts as 0. It is stale once another Sound has been asked. */
typedef struct {
    const World *world;
    Cell source;
    int work;         // spent on sweeps so far, in cells of a flood
    bool is_flooding; // the world's `sound_flood` is this sound's
} Sound;

/* What it costs the sound to get to `ear`, or UNREACHED if that is more than `limit`. */
int sound_cost_to(Sound *sound, Cell ear, int limit);

#endif
