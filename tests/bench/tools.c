/* What the benchmark's parts share. */
#include "game/files/writing.h"
#include "tests/bench/bench.h"

#include <ftw.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static char folder[] = "/tmp/bestiary-bench-XXXXXX";
static bool has_folder;

double cpu_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double children_cpu_time(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e9 +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e3;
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

void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "bench: FAILED: %s\n", what);
    exit(1);
}

Game *must_open(GameOptions options)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    Game *game = game_open(&options, diagnostics);
    require(game, game ? "" : bt_diagnostics_get(diagnostics, 0)->text);
    bt_diagnostics_destroy(diagnostics);
    return game;
}

static int remove_entry(const char *path, BT_UNUSED const struct stat *status, BT_UNUSED int kind,
                        BT_UNUSED struct FTW *walk)
{
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

char *temporary_path(const char *name)
{
    if (!has_folder) {
        require(mkdtemp(folder), "a temporary folder can be made");
        atexit(remove_folder);
        has_folder = true;
    }
    return path_join(folder, name);
}

char *write_temporary(const char *name, BtText *text)
{
    char *path = temporary_path(name);
    const char *problem = replace_file(path, bt_text_view(text));
    require(!problem, problem);
    bt_text_release(text);
    return path;
}
