/* One sound on its way. It is followed to one ear at a time, until a flood would be cheaper. */
#ifndef GAME_SIM_SENSES_SOUND_H
#define GAME_SIM_SENSES_SOUND_H

#include "game/sim/world/world.h"

/* All after `loudness` starts as 0. It is stale once another has been asked. */
typedef struct {
    const World *world;
    Cell source;
    int loudness;

    int work;         // cells that have been searched, for one ear at a time
    bool is_flooding; // since that would have paid for one flood
} Sound;

/* What it costs the sound to get to `ear`, or UNREACHED if that is more than `limit`. */
int sound_cost_to(Sound *sound, Cell ear, int limit);

#endif
