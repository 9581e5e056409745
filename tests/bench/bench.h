/* The benchmark. It runs the game's own engine, senses and trees, and asserts no time. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include "game/session/game.h"

#include <stdio.h>

/* The figures that the goals are about. One that was not measured is 0. */
typedef struct {
    double tick_vs_hand, expr_vs_hand, pick_vs_hand, trace_cost, mind_bytes, turn_vs_hand,
        cast_vs_hand, scale_10x;
} Goals;

// The parts. Each prints its rows.
void measure_ticks(Goals *goals);
void measure_picks(Goals *goals);
void measure_crowds(Goals *goals);
void measure_grid(Goals *goals);
void measure_history(Goals *goals);
void measure_growth(Goals *goals);
void measure_screen(Goals *goals);

// ticks.c
/* Nanoseconds for one agent's hand-written tick. */
double time_hand_tick(void);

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
/* A path in a folder that lasts until the benchmark ends. To free. */
char *temporary_path(const char *name);
/* Writes such a file, and empties `text`. Gives its path, to free. */
char *write_temporary(const char *name, BtText *text);

#endif
