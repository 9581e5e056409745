/* One sound on its way. It spreads only as far as somebody listens. */
#ifndef GAME_SIM_SENSES_SOUND_H
#define GAME_SIM_SENSES_SOUND_H

#include "game/sim/world/world.h"

/* All after `loudness` starts as 0. It is stale once another has been asked. */
typedef struct {
    const World *world;
    Cell source;
    int loudness;

    Wave *wave;       // NULL until it is needed
    int far_work;     // cells that were searched for ears beyond the wave
    bool is_flooding; // since that would have paid for one flood
} Sound;

/* What it costs the sound to get to `ear`, or UNREACHED if that is more than `limit`. */
int sound_cost_to(Sound *sound, Cell ear, int limit);

#endif
