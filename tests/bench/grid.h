/* Sight, paths and distance fields, as each contender does them on one map. */
#ifndef TESTS_BENCH_GRID_H
#define TESTS_BENCH_GRID_H

#include "game/grid/search.h"
#include "game/sim/world/actor.h"

enum {
    SIGHT_RADIUS = 8,
};

/* Each call gives something of its answer, so that the contenders can be held to one another. */
typedef struct {
    const char *name;
    void *(*create)(const World *world);
    void (*destroy)(void *state);
    /* How many of the creatures within SIGHT_RADIUS can be seen. */
    int (*count_seen)(void *state, Cell from);
    /* The steps of a shortest way. */
    int (*find_path)(void *state, Cell from, Cell to);
    /* Fills in a field of the whole map, and gives the steps to one cell. */
    int (*fill_field)(void *state, Cell from, Cell to);
} Contender;

/* In peers/. Its name is NULL if there is none. */
extern const Contender peer;

#endif
