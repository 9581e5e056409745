/* With no argument it runs every part; otherwise, the ones named. */
#include "tests/bench/bench.h"

#include <string.h>

static const struct {
    const char *name;
    void (*measure)(Goals *goals);
} parts[] = {
    // First, as a child's peak memory is never less than what this process holds.
    {"size", measure_size},     {"screen", measure_screen}, {"recording", measure_recording},
    {"ticks", measure_ticks},   {"picks", measure_picks},   {"tables", measure_tables},
    {"crowds", measure_crowds}, {"grid", measure_grid},     {"history", measure_history},
    {"growth", measure_growth},
};

static bool is_wanted(const char *name, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], name) == 0)
            return true;
    }
    return argc == 1;
}

static void print_goal(const char *name, int decimals, double value)
{
    if (value > 0)
        printf("%s %.*f\n", name, decimals, value);
}

int main(int argc, char **argv)
{
    Goals goals = {0};
    int measured = 0;
    for (int i = 0; i < BT_COUNT(parts); i++) {
        if (is_wanted(parts[i].name, argc, argv)) {
            parts[i].measure(&goals);
            measured++;
        }
    }
    require(measured >= argc - 1, "the parts are size, screen, recording, ticks, picks, tables, "
                                  "crowds, grid, history and growth");
    putchar('\n');
    print_goal("tick_vs_hand", 2, goals.tick_vs_hand);
    print_goal("expr_vs_hand", 2, goals.expr_vs_hand);
    print_goal("pick_vs_hand", 2, goals.pick_vs_hand);
    print_goal("trace_cost", 2, goals.trace_cost);
    print_goal("mind_bytes", 0, goals.mind_bytes);
    print_goal("turn_vs_hand", 1, goals.turn_vs_hand);
    print_goal("cast_vs_hand", 1, goals.cast_vs_hand);
    print_goal("scale_10x", 1, goals.scale_10x);
    print_goal("resume_vs_new", 2, goals.resume_vs_new);
    print_goal("table_vs_hand", 2, goals.table_vs_hand);
    print_goal("record_cost", 2, goals.record_cost);
    print_goal("record_bytes", 0, goals.record_bytes);
    return 0;
}
