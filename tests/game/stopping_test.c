/* A long job that is stopped leaves the game and the files whole. */
#include "game/archive/archive.h"
#include "game/content/meter.h"
#include "game/files/folders.h"
#include "game/files/writing.h"
#include "game/save/save.h"
#include "game/timeline/timeline.h"
#include "tests/support/scene.h"

#include <glob.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static bool stop_it(const char *line)
{
    return false;
}

/* As a user who presses Esc as soon as the bar shows. */
static void stop_from_now_on(void)
{
    meter_start(stop_it);
    while (meter_show("waited", 0, 1))
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
}

static int count_files(const char *folder)
{
    glob_t found;
    const int count = glob(text_of("%s/*", folder), 0, NULL, &found) == 0 ? (int)found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static void a_stopped_replay_stays_at_a_true_moment_and_loses_no_turn(void **state)
{
    Game *game = scene_open("maps/menagerie.json", 1);
    Timeline *timeline = game->timeline;
    scene_wait(game, 1);
    const uint64_t after_one_turn = world_hash(game_world(game));
    scene_wait(game, 3);
    const uint64_t present = world_hash(game_world(game));

    stop_from_now_on();
    assert_null(timeline_revisit(timeline, 3, 0));
    timeline_seek(timeline, 3);
    assert_int_equal(world_hash(game_world(game)), after_one_turn);
    Rerun rerun = {0};
    game_rerun(game, 3, &rerun);
    assert_string_equal(rerun.verdict, "Stopped at turn 2, before the rerun began.");
    rerun_release(&rerun);

    meter_start(NULL);
    timeline_seek(timeline, BT_LARGEST);
    assert_int_equal(world_hash(game_world(game)), present);
}

static void a_stopped_save_or_load_changes_nothing(void **state)
{
    Game *game = scene_open("maps/menagerie.json", 1);
    const char *path = scratch_path("stopped/save.json");
    assert_null(game_save(game, path));
    const uint64_t as_saved = file_stamp(path);

    stop_from_now_on();
    assert_contains(keep(game_save(game, path)), "you stopped it");
    assert_int_equal(file_stamp(path), as_saved);
    assert_int_equal(count_files(scratch_path("stopped")), 1);
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    assert_null(game_open(&(GameOptions){.save_path = path}, diagnostics));
    assert_contains(bt_diagnostics_get(diagnostics, 0)->text, "the loading was stopped");
    bt_diagnostics_destroy(diagnostics);
    meter_start(NULL);
}

static bool be_interrupted(FILE *stream, const void *content)
{
    raise(SIGINT);
    return true;
}

static void a_program_that_is_interrupted_leaves_no_half_of_a_file(void **state)
{
    const char *path = scratch_path("interrupted/save.json");
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        replace_file_by(path, be_interrupted, NULL);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    assert_int_equal(count_files(scratch_path("interrupted")), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stopped_replay_stays_at_a_true_moment_and_loses_no_turn),
        cmocka_unit_test(a_stopped_save_or_load_changes_nothing),
        cmocka_unit_test(a_program_that_is_interrupted_leaves_no_half_of_a_file),
    };
    return RUN_TESTS(tests);
}
