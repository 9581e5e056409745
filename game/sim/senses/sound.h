/* How far one sound has to travel to each listener.
 *
 * The cost is that of the cheapest path, as found by a flood from the source. For most listeners a
 * clear line or a sweep gives the same cost faster; tests/game/crowd_test.c checks that they
 * agree. */
#ifndef GAME_SIM_SENSES_SOUND_H
#define GAME_SIM_SENSES_SOUND_H

#include "game/sim/world/world.h"

/* Set the fields up to `source`, and zero the rest. Using another Sound invalidates it. */
typedef struct {
    const World *world;
    Cell source;
    int work;         // spent on sweeps so far, in cells of a flood
    bool is_flooding; // the world's `sound_flood` is this sound's
} Sound;

/* What it costs the sound to get to `ear`, or UNREACHED if that is more than `limit`. */
int sound_cost_to(Sound *sound, Cell ear, int limit);

#endif
