/* Large trees and maps, and what the real program spends on them. */
#include "tests/bench/bench.h"

#include <fcntl.h>
#include <math.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void run_program(const char *const *arguments)
{
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execv(BESTIARY_PROGRAM, (char *const *)arguments);
        _exit(127);
    }
    int status = 0;
    require(waitpid(child, &status, 0) == child && status == 0, arguments[2]);
}

/* Through a process in between, since the peak that the system gives is of all of one's children.
 */
Cost cost_of(const char *const *arguments)
{
    int ends[2];
    require(pipe(ends) == 0, "a pipe opens");
    fflush(stdout);
    const pid_t go_between = fork();
    Cost cost = {0};
    if (go_between == 0) {
        run_program(arguments);
        struct rusage usage;
        getrusage(RUSAGE_CHILDREN, &usage);
        cost = (Cost){children_cpu_time(), (double)usage.ru_maxrss / 1024};
        _exit(write(ends[1], &cost, sizeof cost) != sizeof cost);
    }
    close(ends[1]);
    require(read(ends[0], &cost, sizeof cost) == sizeof cost, "the program succeeds");
    close(ends[0]);
    waitpid(go_between, NULL, 0);
    return cost;
}

char *write_tree(const char *name, int nodes)
{
    BtText text = {0};
    bt_text_add(&text, "{\"creature\": {}, \"root\": {\"type\": \"sequence\", \"children\": [");
    for (int i = 0; i < nodes / 3; i++)
        bt_text_format(
            &text,
            "{\"type\": \"selector\", \"name\": \"n%d\", \"children\": [{\"type\": \"check\", "
            "\"that\": \"hp < %d\"}, {\"type\": \"check\", \"that\": \"not enemy\"}]},",
            i, i + 2);
    bt_text_add(&text, "{\"type\": \"wait\"}]}}");
    return write_temporary(name, &text);
}

char *write_kinds(const char *folder, int kinds, const char *json)
{
    for (int kind = 0; kind < kinds; kind++) {
        BtText text = {0};
        bt_text_add(&text, json);
        char *name = bt_format("%s/kind%d.json", folder, kind);
        free(write_temporary(name, &text));
        free(name);
    }
    return temporary_path(folder);
}

char *write_field(const char *name, int count, int kinds, const char *sort)
{
    enum {
        FIRST_GLYPH = 0x4e00,
        CELLS_EACH = 20
    };
    BtText text = {0};
    const int side = (int)sqrt(count * CELLS_EACH);
    bt_text_add(&text, "{\"rows\": [\"@#\", \"##");
    for (int cell = 0; cell < side * side; cell++) {
        bt_text_add(&text, cell % side == 0 ? "\", \"" : "");
        if (cell % CELLS_EACH == 0)
            bt_text_format(&text, "\\u%x", FIRST_GLYPH + cell / CELLS_EACH % kinds);
        else
            bt_text_add(&text, ".");
    }
    bt_text_add(&text, "\"], \"legend\": {");
    for (int kind = 0; kind < kinds; kind++)
        bt_text_format(&text, "\"\\u%x\": {\"%s\": \"kind%d\"},", FIRST_GLYPH + kind, sort, kind);
    bt_text_add(&text, "}}");
    return write_temporary(name, &text);
}
