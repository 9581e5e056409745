/* Generates caves by smoothing random noise with a cellular automaton. */
#ifndef GAME_MAPGEN_CAVE_H
#define GAME_MAPGEN_CAVE_H

#include "ai/base/random.h"
#include "game/sim/world/level.h"

typedef struct {
    int floor_percent;                               // of the noise
    int rounds;                                      // of smoothing
    bool (*may_dig)(const void *context, Cell cell); // optional
    const void *context;
} CaveRules;

void dig_cave(Level *level, BtRandom *random, CaveRules rules);

#endif
