#include "tests/bench/bench.h"

#include <sys/resource.h>
#include <time.h>

double cpu_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(double *samples, int count)
{
    qsort(samples, (size_t)count, sizeof *samples, by_size);
    return samples[count / 2];
}

void print_row(const char *what, double value, const char *unit)
{
    printf("  %-58s %10.2f %s\n", what, value, unit);
    fflush(stdout);
}

Game *must_open(GameOptions options)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    Game *game = game_open(&options, diagnostics);
    if (!game) {
        fprintf(stderr, "%s\n", bt_diagnostics_get(diagnostics, 0)->text);
        exit(1);
    }
    bt_diagnostics_destroy(diagnostics);
    return game;
}

int main(void)
{
    const TickFigures ticks = measure_ticks();
    const double turn = measure_crowd(10000, 15);
    const double large_turn = measure_crowd(100000, 5);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    print_row("peak memory so far", (double)usage.ru_maxrss / 1024, "MB");
    measure_history();

    printf("\ntick_vs_hand %.2f\n", ticks.tree / ticks.hand);
    printf("trace_cost %.2f\n", ticks.traced / ticks.tree);
    printf("mind_bytes %zu\n", ticks.mind_bytes);
    printf("turn_vs_hand %.1f\n", turn / ticks.hand);
    printf("scale_10x %.1f\n", 10 * large_turn / turn);
    return !ticks.has_right_checksums;
}
