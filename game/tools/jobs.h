/* Does many independent pieces of work on all the cores. The result does not depend on the number
 * of cores. */
#ifndef GAME_TOOLS_JOBS_H
#define GAME_TOOLS_JOBS_H

#include "ai/base/text.h"

typedef struct {
    const char *unit; // for the progress bar: "games"
    int count;
    int processes; // with 1, nothing is forked
    void *context;
    /* Does one piece, and appends its result. It may run in another process, so the result is all
     * that the caller sees of it. */
    void (*work)(void *context, int index, BtText *result);
    /* Takes the results in order. Returns false if no more are needed. */
    bool (*take)(void *context, int index, const char *result, int size);
} Jobs;

/* Returns false if a process could not be started or has died. */
bool jobs_run(const Jobs *jobs);

int count_cores(void);

/* Helpers for results that are structs. `take_bytes` returns a pointer just past the bytes read. */
static inline void add_bytes(BtText *result, const void *bytes, size_t size)
{
    bt_text_add_part(result, bytes, (int)size);
}
const char *take_bytes(const char *result, void *bytes, size_t size);

#endif
