/* A statistic claims no more than the runs show. */
#include "game/tools/trial.h"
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
    assert_contains(RUN("trial", map, "--seeds", "2", "--seeds", "3").err,
                    "--seeds can be given only once");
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
        const Trial trial = {.plan.batch.seeds = games,
                             .measures = {&turns, 1},
                             .sorted = {&(int){0}, 1},
                             .rows = rows};
        for (int game = 0; game < games; game++)
            trial_row(&trial, game)[0] = trial_row(&trial, game)[1] = 100 + game;
        const Estimate estimate = estimate_of(&trial, &turns);
        const double standard_error = sqrt((games + 1) / 12.0);
        assert_float_equal((estimate.high - estimate.mean) / standard_error, points[i].t, 0.01);
    }
}

static void a_sweep_gives_each_value_a_row_and_changes_no_file(void **state)
{
    const char *map = duel();
    const char *before = read_file(scratch_path("y.json"));
    const char *out = RUN("trial", map, "--seeds", "4", "--sweep", "y.creature.hp=2, 8,20").out;
    assert_contains(strstr(out, "Damage dealt"), "\n  2             2.0                   0.0\n"
                                                 "  8             8.0                   0.0\n"
                                                 "  20           20.0                   0.0\n");
    assert_string_equal(read_file(scratch_path("y.json")), before);
    out = RUN("trial", map, "--seeds", "4", "--sweep", "y.creature.hp=2,8", "--json").out;
    assert_contains(strstr(out, "\"value\": \"2\""), "\"value\": \"8\"");
}

static void a_sweep_reaches_keys_and_the_fields_of_named_nodes(void **state)
{
    scratch_json("base.json",
                 "{`creature`: {`enemies`: [`y`]}, `blackboard`: {`pack.pause`: 1}, `root`: "
                 "{`type`: `sequence`, `children`: ["
                 "{`type`: `wait`, `name`: `no. 1`, `turns`: `pack.pause`}, {`type`: `attack`}]}}");
    const char *map = duel();
    scratch_json("x.json", "{`extends`: `base.json`}");
    // Three blows, each after the pause.
    assert_contains(RUN("trial", map, "--seeds", "1", "--sweep", "x.blackboard.pack.pause=1,4").out,
                    "  1             6.0\n  4            15.0\n");
    assert_contains(RUN("trial", map, "--seeds", "1", "--sweep", "x.no. 1.turns=2,max(1, 3)").out,
                    "  2             9.0\n  max(1, 3)    12.0\n");
}

static void a_wrong_sweep_names_its_fault_before_anything_is_played(void **state)
{
    static const char *const faults[][2] = {
        {"gaurd.creature.hp=1", "called \"gaurd\"; did you mean \"guard\"?"},
        {"guard.hp=1", "put creature, blackboard or a node's name before it"},
        {"guard.creature.hq=1", "no field \"hq\"; did you mean \"hp\"?"},
        {"guard.creature.hp=5,0", "hp=0: \"hp\" must be at least 1"},
        {"guard.blackboard.pots=1", "no key \"pots\"; did you mean \"post\"?"},
        {"guard.figt.while=1", "no node called \"figt\"; did you mean \"fight\"?"},
        {"guard.creature.hp=1,,2", "--sweep takes a field and its values"},
        {"guard.creature.hp", "--sweep takes a field and its values"},
    };
    for (int i = 0; i < BT_COUNT(faults); i++) {
        const Ran ran =
            RUN("trial", RELEASE "maps/arenas/siege.json", "--seeds", "2", "--sweep", faults[i][0]);
        assert_contains(ran.err, faults[i][1]);
        assert_string_equal(ran.out, "");
        assert_int_not_equal(ran.status, 0);
    }
}

static void a_trial_can_play_on_and_charts_who_is_left(void **state)
{
    const char *map = duel();
    scene_creature("x", "`enemies`: [`y`]", "{`type`: `attack`}");
    assert_contains(RUN("trial", map, "--seeds", "1").out, "turns             3.0");
    const char *out = RUN("trial", map, "--seeds", "1", "--turns", "9", "--play-on").out;
    assert_contains(out, "turns             9.0");
    assert_contains(out, "  x                100%");
    assert_contains(out, "Population\n  y\n        1 |###\n          |###\n          |###\n        "
                         "0 |###\n     turn  0        9\n");
}

static void a_population_is_the_mean_of_games_of_any_length(void **state)
{
    Population *sum = (Population *)keep(calloc(1, population_size(1)));
    // In each game the count is the turn.
    for (int32_t length = 10; length <= 1000; length *= 100) {
        Population *game = (Population *)keep(calloc(1, population_size(1)));
        for (int turn = 0; turn <= length; turn++)
            population_note(game, &(Census){{.items = &turn, .count = 1}}, turn);
        population_add(sum, game, 1);
    }
    assert_int_equal(population_sample_count(sum), 64);
    for (int i = 0; i < 64; i++) {
        assert_int_equal(population_turn(sum, i), bt_min(16 * i, 1000));
        assert_int_equal(2 * population_mean(sum, 0, i), bt_min(16 * i, 10) + bt_min(16 * i, 1000));
    }
    assert_string_equal(RUN("trial", duel(), "--seeds", "9", "--jobs", "1", "--json").out,
                        RUN("trial", duel(), "--seeds", "9", "--jobs", "4", "--json").out);
}

static void scattering_moves_creatures_within_a_walk_and_makes_the_seeds_differ(void **state)
{
    assert_lacks(
        RUN("trial", RELEASE "maps/arenas/siege.json", "--seeds", "5", "--scatter", "2").out,
        "changed nothing");
    const char *map =
        scratch_json("scattered.json", "{`scatter`: 2, `rows`: [`@T.r+....`], `legend`: {`T`: "
                                       "{`creature`: `turret`}, `r`: {`creature`: `rat`}}}");
    unsigned places = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        Game *game = scene_open_with((GameOptions){.map_path = map, .seed = seed});
        const Actor *rat = scene_actor(game, "rat");
        places |= 1U << rat->at.x;
        assert_true(same_cell(rat->home, rat->at));
        assert_int_equal(scene_actor(game, "turret")->at.x, 1);
        assert_int_equal(world_player(game_world(game))->at.x, 0);
    }
    assert_int_equal(places, 1U << 2 | 1U << 3);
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
        cmocka_unit_test(a_sweep_gives_each_value_a_row_and_changes_no_file),
        cmocka_unit_test(a_sweep_reaches_keys_and_the_fields_of_named_nodes),
        cmocka_unit_test(a_wrong_sweep_names_its_fault_before_anything_is_played),
        cmocka_unit_test(a_trial_can_play_on_and_charts_who_is_left),
        cmocka_unit_test(a_population_is_the_mean_of_games_of_any_length),
        cmocka_unit_test(scattering_moves_creatures_within_a_walk_and_makes_the_seeds_differ),
    };
    return RUN_TESTS(tests);
}
