#include "tests/support/pasture.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static void copy_trees(void)
{
    write_file(scratch_path("sheep.json"), read_file("ai/examples/pasture/sheep.json"));
    write_file(scratch_path("wolf.json"), read_file("ai/examples/pasture/wolf.json"));
}

const char *pasture_play(int seconds)
{
    copy_trees();
    const Ran ran =
        RUN_OTHER("sh", "-c", "cd \"$0\" && exec \"$1\" \"$2\"", scratch_path(""),
                  keep(realpath(BUILD_FOLDER "/pasture", NULL)), text_of("%d", seconds));
    assert_string_equal(ran.err, "");
    return ran.out;
}

pid_t pasture_start(void)
{
    enum {
        MOST_SECONDS = 100
    };
    copy_trees();
    const char *program = keep(realpath(BUILD_FOLDER "/pasture", NULL));
    const pid_t game = fork();
    if (game == 0) {
        alarm(MOST_SECONDS);
        if (chdir(scratch_path("")) == 0)
            execl(program, program, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    return game;
}

void pasture_stop(pid_t game)
{
    kill(game, SIGKILL);
    waitpid(game, NULL, 0);
}
