/* Caves: noise, smoothed by letting each cell side with its neighbours. */
#ifndef GAME_CONTENT_CAVE_H
#define GAME_CONTENT_CAVE_H

#include "ai/core/random.h"
#include "game/sim/level.h"

typedef struct {
    int floor_percent;                               // of the noise
    int rounds;                                      // of smoothing
    bool (*may_dig)(const void *context, Cell cell); // optional
    const void *context;
} CaveRules;

void dig_cave(Level *level, BtRandom *random, CaveRules rules);

#endif
