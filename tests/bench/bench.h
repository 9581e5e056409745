/* The benchmark. It runs the game's own engine, senses and trees, and asserts no time. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include "game/session/game.h"

#include <stdio.h>

/* The figures that the goals are about. One that was not measured is 0. */
typedef struct {
    double tick_vs_hand, expr_vs_hand, pick_vs_hand, trace_cost, mind_bytes, turn_vs_hand,
        cast_vs_hand, scale_10x, resume_vs_new, table_vs_hand, record_cost, record_bytes;
} Goals;

// The parts. Each prints its rows.
void measure_ticks(Goals *goals);
void measure_recording(Goals *goals);
void measure_picks(Goals *goals);
void measure_tables(Goals *goals);
void measure_crowds(Goals *goals);
void measure_grid(Goals *goals);
void measure_history(Goals *goals);
void measure_growth(Goals *goals);
void measure_size(Goals *goals);
void measure_screen(Goals *goals);

// ticks.c
/* Nanoseconds for one agent's hand-written tick. */
double time_hand_tick(void);

// inputs.c
typedef struct {
    double time;      // of the CPU, in nanoseconds
    double mebibytes; // at its peak
} Cost;

/* Runs the real program, which must succeed. */
#define COST_OF(...) cost_of((const char *const[]){"bestiary", __VA_ARGS__, NULL})
Cost cost_of(const char *const *arguments);

/* A creature who wants to get to its goal, which is at first [0, 0]. */
#define WALKER                                                                                  \
    "{\"creature\": {}, \"blackboard\": {\"goal\": [0, 0]}, \"root\": {\"type\": \"move_to\", " \
    "\"target\": \"goal\"}}"

// Each of these gives the path that it has written (caller frees).
/* A creature that visits most of its nodes on every turn. */
char *write_tree(const char *name, int nodes);
/* kind0.json and so on, all alike. */
char *write_kinds(const char *folder, int kinds, const char *json);
/* A square of floor with the player in a sealed cell at [0, 0]. On one cell in twenty is a
 * "creature" or an "object", of each kind in turn. */
char *write_field(const char *name, int count, int kinds, const char *sort);

// tools.c
/* This process's CPU time, and that of its children who have ended, in nanoseconds. */
double cpu_time(void);
double children_cpu_time(void);
/* Sorts them. */
double median(double *samples, int count);
void print_row(const char *what, double value, const char *unit);
/* Ends the benchmark, as a failure, unless `holds`. */
void require(bool holds, const char *what);
Game *must_open(GameOptions options);
/* A path in a folder that lasts until the benchmark ends. Caller frees. */
char *temporary_path(const char *name);
/* Writes such a file, and empties `text`. Returns its path (caller frees). */
char *write_temporary(const char *name, BtText *text);

#endif
