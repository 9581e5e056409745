/* Plays one map with many seeds. `test`, `trial` and `find` all do it this way. */
#ifndef GAME_TOOLS_BATCH_H
#define GAME_TOOLS_BATCH_H

#include "game/tools/jobs.h"
#include "game/tools/judge.h"

typedef struct {
    uint64_t first_seed;
    int seeds;
    int jobs;
    Coverage *coverage; // optional
} BatchPlan;

typedef struct {
    Game *game;
    BatchPlan plan;
    void *context;
    /* Plays a game that has just been started with its seed. See `work` and `take` in Jobs. If
     * `play` replaces the timeline's listener, it must keep the old listener's `next`. */
    void (*play)(void *context, Game *game, BtText *result);
    bool (*take)(void *context, int index, const char *result, int size);
    Limits limits; // the limits that any of the games reached
} Batch;

bool batch_run(Batch *batch);

#endif
