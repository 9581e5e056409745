/* A statistic claims no more than the runs show. */
#include "game/testing/trial_estimates.h"
#include "tests/support/scene.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define RELEASE "tests/releases/0.1/"

/* x wins in the end, at a turn that depends on its luck. */
static const char *duel(void)
{
    scene_creature("x", "`hp`: 10, `enemies`: [`y`]",
                   "{`type`: `sequence`, `children`: [{`type`: `chance`, `percent`: 50}, {`type`: "
                   "`attack`}]}");
    scene_creature("y", "`hp`: 6", "{`type`: `wait`}");
    scratch_json(
        "better/y.json",
        "{`creature`: {`attack`: {`damage`: 10}}, `root`: {`type`: `attack`, `name`: `smite`}}");
    return scratch_json(
        "duel.json",
        "{`rows`: [`xy`], `legend`: {`x`: {`creature`: `x`}, `y`: {`creature`: `y`}}}");
}

static void a_yes_or_no_gets_wilsons_interval_and_a_constant_gets_none(void **state)
{
    const char *out = RUN("trial", duel(), "--seeds", "10").out;
    assert_contains(out, "x\n  survival         100% (72-100)");
    assert_contains(out, "y\n  survival           0% (0-28)");
    assert_contains(out, "damage dealt      6.0\n");
    assert_lacks(out, "changed nothing");
}

static void one_game_or_the_same_game_again_gets_no_interval(void **state)
{
    const char *out = RUN("trial", duel(), "--seeds", "1").out;
    assert_contains(out, "One game gives no interval");
    assert_lacks(out, "(");
    out = RUN("trial", RELEASE "maps/arenas/siege.json", "--seeds", "20").out;
    assert_contains(out, "The seeds changed nothing: all 20 games were the same");
    assert_lacks(out, "(");
    out = RUN("trial", RELEASE "maps/arenas/siege.json", "--seeds", "3", "--json").out;
    assert_contains(out, "\"seeds_changed_nothing\": true");
    assert_contains(out, "\"low\": null");
}

static void a_change_is_starred_only_once_chance_cannot_explain_it(void **state)
{
    const char *map = duel();
    const char *out = RUN("trial", map, "--seeds", "10", "--against", scratch_path("better")).out;
    assert_contains(
        out, "  x                100% (72-100)  ##########    0% (0-28)               -100 *\n");
    assert_contains(out, "in smite");
    // Five heads in a row come one time in sixteen, either way up, and six one time in 32.
    assert_lacks(RUN("trial", map, "--seeds", "5", "--against", scratch_path("better")).out,
                 "-100 *");
    assert_contains(RUN("trial", map, "--seeds", "6", "--against", scratch_path("better")).out,
                    "-100 *");
}

static void no_option_is_dropped(void **state)
{
    const char *map = duel();
    assert_contains(RUN("trial", map, "--seeds", "20", "--seed", "3").err, "it takes no --seed");
    assert_contains(
        RUN("trial", map, "--seeds", "2", "--against", "trees", "--against", "maps").err,
        "--against can be given only once");
}

/* Each process holds the pipe open, so its end means that all have gone. */
static void the_workers_stop_with_the_trial(void **state)
{
    const char *map = scratch_json("endless.json", "{`rows`: [`@`]}");
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const pid_t trial = fork();
    if (trial == 0) {
        setpgid(0, 0);
        execl(BESTIARY_PROGRAM, "bestiary", "trial", map, "--seeds", "4", "--jobs", "2", "--turns",
              "1000000000", NULL);
        _exit(127);
    }
    close(ends[1]);
    const char *children = text_of("/proc/%d/task/%d/children", trial, trial);
    for (int tries = 0; tries < 200 && !*RUN_OTHER("cat", children).out; tries++)
        poll(NULL, 0, 10);
    kill(trial, SIGTERM);
    waitpid(trial, NULL, 0);
    const int has_ended = poll(&(struct pollfd){.fd = ends[0], .events = POLLIN}, 1, 15000);
    if (!has_ended)
        kill(-trial, SIGKILL);
    close(ends[0]);
    assert_true(has_ended);
}

static void a_mean_gets_students_interval(void **state)
{
    // The two-sided 95% points of Student's t, by the number of games.
    static const struct {
        int games;
        double t;
    } points[] = {{3, 4.303}, {6, 2.571}, {11, 2.228}, {31, 2.042}};
    for (int i = 0; i < BT_COUNT(points); i++) {
        const int games = points[i].games;
        Measure turns = {MEASURE_TURNS, "", ""};
        double rows[2 * 31];
        const Trial trial = {.plan.seeds = games, .measures = {&turns, 1}, .rows = rows};
        for (int game = 0; game < games; game++)
            trial_row(&trial, game)[0] = trial_row(&trial, game)[1] = 100 + game;
        const Estimate estimate = estimate_of(&trial, &turns);
        const double standard_error = sqrt((games + 1) / 12.0);
        assert_float_equal((estimate.high - estimate.mean) / standard_error, points[i].t, 0.01);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_yes_or_no_gets_wilsons_interval_and_a_constant_gets_none),
        cmocka_unit_test(one_game_or_the_same_game_again_gets_no_interval),
        cmocka_unit_test(a_change_is_starred_only_once_chance_cannot_explain_it),
        cmocka_unit_test(no_option_is_dropped),
        cmocka_unit_test(the_workers_stop_with_the_trial),
        cmocka_unit_test(a_mean_gets_students_interval),
    };
    return RUN_TESTS(tests);
}
