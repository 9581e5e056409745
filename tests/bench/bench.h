/* The benchmark. It runs the game's own engine, senses and trees, and asserts no time. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include "game/timeline/game.h"

#include <stdio.h>

/* This process's CPU time, in nanoseconds. */
double cpu_time(void);
/* Sorts them. */
double median(double *samples, int count);
void print_row(const char *what, double value, const char *unit);
/* Exits if it cannot be opened. */
Game *must_open(GameOptions options);

typedef struct {
    double hand; // nanoseconds for one agent's tick
    double tree;
    double traced;
    size_t mind_bytes;
    bool has_right_checksums;
} TickFigures;

TickFigures measure_ticks(void);
/* Nanoseconds for one creature's whole turn. */
double measure_crowd(int creatures, int turns);
void measure_history(void);

#endif
