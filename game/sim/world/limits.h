/* The limits that keep any file from hanging the game or using up its memory. Whenever a limit
 * changes what happens, the world records that limit, and the user is told. */
#ifndef GAME_SIM_WORLD_LIMITS_H
#define GAME_SIM_WORLD_LIMITS_H

typedef enum {
    LIMIT_CHAIN,
    LIMIT_PATHS,
    LIMIT_WORK,
    LIMIT_TURN,
    LIMIT_ACTORS,
    LIMIT_STATUSES,
    LIMIT_STACK,
    LIMIT_FIELD,
    LIMIT_STOCK,
    LIMIT_ENTRIES,
    LIMIT_COUNT,
} Limit;

/* A bit for each Limit. */
typedef unsigned Limits;

/* For each limit, a description of what happened when it was reached. */
extern const char *const limit_texts[LIMIT_COUNT];

#endif
