/* Sound travels along open paths, and a closed door muffles it. */
#ifndef GAME_SIM_SENSES_HEARING_H
#define GAME_SIM_SENSES_HEARING_H

#include "game/grid/search.h"
#include "game/sim/world/actor.h"
#include "game/sim/world/world.h"

/* How many steps each sound carries to a creature whose `hearing` is 10. */
typedef enum {
    LOUDNESS_STEP = 2,
    LOUDNESS_SOFT_LANDING = 3,
    LOUDNESS_DOOR = 5,
    LOUDNESS_SPLASH = 6,
    LOUDNESS_FIGHT = 8,
    LOUDNESS_CLATTER = 10,
    LOUDNESS_SPEECH = 10,
    LOUDNESS_BASH = 12,
} Loudness;

typedef struct Noise {
    Cell at;
    int loudness;
    const Actor *maker;      // who made the noise, and so does not hear it; may be NULL
    bool is_routine;         // only the maker's enemies notice the noise, as with a footstep
    const char *sounds_like; // for the player's log; NULL for none
    BtValue word;            // a shout's message for the maker's friends
} Noise;

enum {
    WAKING_MARGIN = 3,    // a sound wakes a sleeper only if it could carry this much further
    FURTHEST_TRACED = 60, // how far an unheard sound is traced, for explanations
};

typedef enum {
    HEARING_HEARD,
    HEARING_DEAF,
    HEARING_SEALED, // the search found no path within its limit (see FURTHEST_TRACED)
    HEARING_RANGE,
    HEARING_IGNORED, // a footstep or the like, not made by an enemy
    HEARING_ASLEEP,
    HEARING_DROWNED,
} Hearing;

typedef struct {
    Hearing hearing;
    int cost;       // the length of the sound's path to the listener
    int doors;      // closed doors on that path
    int reach;      // how far the sound carries for this listener's hearing
    bool is_asleep; // the listener was asleep
    bool gets_word; // the listener gets a friend's message, even if a louder noise masks it
} HearingResult;

/* How a listener would hear a noise, with the numbers, for explanations. It uses the same rule as
 * make_noise. */
HearingResult hearing_result(const World *world, const Actor *listener, const Noise *noise);

void make_noise(World *world, const Noise *noise);
/* Whether the sound carries from `source` to the listener, ignoring sleep and louder noises. */
bool is_in_earshot(const World *world, const Actor *listener, Cell source, int loudness);
/* Fills the cache's search with the cost for a sound to reach each cell from `from`. */
const Search *spread_sound(const World *world, Cell from, int reach);

/* --- How far one sound has to travel to each listener.
 *
 * The cost is that of the cheapest path, as found by a flood fill from the source. For most
 * listeners, a line-of-sight test or a bit-parallel search (sweep.h) gives the same cost faster;
 * tests/game/crowd_test.c checks that they agree. */

/* The path search for one sound. Set `world` and `source`, and zero the rest. All Sounds share
 * working memory, so using another one invalidates this one. */
typedef struct {
    const World *world;
    Cell source;
    // The time spent in sweep_steps so far, as the number of cells that a flood fill would cover in
    // that time.
    int work;
    bool is_flooding; // the cache's `sound_flood` holds this sound's flood
} Sound;

/* The cost of the sound's path to `ear`, or UNREACHED if the cost is more than `limit`. */
int sound_cost_to(Sound *sound, Cell ear, int limit);

#endif
