/* Questions about many turns and many seeds, and the way from a failing test to its repair. */
#include "tests/support/testing.h"

#define CASE(folder) "tests/cases/why/" folder "/map.json"

static void a_range_has_a_row_for_each_branch_and_each_obstacle(void **state)
{
    const char *chosen = RUN("why", CASE("never-special"), "--who", "mob", "--turn", "1-30").out;
    assert_contains(chosen,
                    "Turns 1-5: For example, on turn 3: The mob stepped west: it chose \"chase\"");
    assert_contains(chosen,
                    "Turns 6-30: For example, on turn 18: The mob struck west: it chose \"bite\"");

    const char *obstacles =
        RUN("why", CASE("never-special"), "--who", "mob", "--turn", "1-30", "--not", "special").out;
    assert_contains(obstacles, "outranked by \"bite\".\n  Turns 1-5: ");
    assert_contains(obstacles, "rage (0) was not >= 3");
    assert_contains(
        RUN("why", CASE("never-special"), "--who", "mob", "--turn", "2-6", "--json").out,
        "\"turns\": [2, 3, 4, 5]}");
}

static void a_keys_writes_include_the_idle_and_the_overwritten(void **state)
{
    const char *out =
        RUN("why", CASE("shared-key"), "--who", "mob", "--turn", "1-30", "--key", "pack.goal").out;
    assert_contains(out,
                    "Turn 10: The node \"order\" of ann (boss.json:12) set pack.goal to (12,1).");
    assert_contains(out, "Turn 20: The node \"order\" of ann (boss.json:12) set pack.goal to "
                         "(12,1), which changed nothing.");
    assert_contains(out, "the node \"meddle\" of cy (rebel.json:12) changed it in the same turn");
}

static void an_ability_says_why_it_did_not_fire(void **state)
{
    assert_contains(
        RUN("why", CASE("ability-if"), "--who", "mob", "--turn", "1", "--not", "slam").out,
        "The ability \"slam\" of the mob (mob.json:4) did not fire");
}

static void each_event_is_a_line_with_its_source(void **state)
{
    assert_contains(
        RUN("run", CASE("killed"), "--turns", "3", "--events").out,
        requote("{`turn`: 2, `event`: `damage`, `by`: `keg`, `by_id`: 2, `to`: `mob`, `to_id`: 3, "
                "`amount`: 20, `tags`: [`death`], `source`: `tests/cases/why/killed/keg.json:8`"));
}

static Ran find_stray(const char *jobs, const char *option, const char *value)
{
    return RUN("find", CASE("rare-seed"), "--seeds", "100", "--turns", "30", "--who", "g", "--json",
               "--jobs", jobs, option, value);
}

static void find_gives_the_same_seeds_for_any_number_of_jobs(void **state)
{
    const Ran alone = find_stray("1", "--runs", "stray");
    assert_int_equal(alone.status, 0);
    assert_contains(alone.out, requote("{`seed`: 49, `turn`: 5, "));
    assert_contains(alone.out, "map.json --seed 63 --turn 10\"}");
    assert_string_equal(find_stray("3", "--runs", "stray").out, alone.out);
    assert_string_equal(find_stray("2", "--does", "move").out, alone.out);
    assert_string_equal(find_stray("2", "--that", "bored").out, alone.out);
    assert_int_equal(find_stray("2", "--dies", NULL).status, 1);
    assert_contains(find_stray("2", "--runs", "strya").err, "stray");
}

static void find_sees_deaths_and_habits(void **state)
{
    assert_contains(RUN("find", CASE("killed"), "--seeds", "1", "--who", "mob", "--dies").out,
                    "Seed 1, turn 2: ");
    assert_contains(RUN("find", CASE("no-detour"), "--seeds", "1", "--who", "mob", "--stuck").out,
                    "It is stuck");
    scratch_json(
        "dither.json",
        "{`root`: {`type`: `selector`, `children`: [{`type`: `move_to`, `name`: `east`, `target`: "
        "[3, 0], `while`: `turn % 2`}, {`type`: `move_to`, `name`: `west`, `target`: [0, 0]}]}}");
    const char *map = scratch_json("dithering.json",
                                   "{`rows`: [`.d..`], `legend`: {`d`: {`creature`: `dither`}}}");
    assert_int_equal(
        RUN("find", map, "--seeds", "1", "--turns", "30", "--who", "d", "--flips").status, 0);
    assert_int_equal(find_stray("1", "--flips", NULL).status, 1);
}

static void coverage_lists_the_nodes_that_never_ran(void **state)
{
    const char *few =
        RUN("trial", CASE("rare-seed"), "--seeds", "9", "--turns", "30", "--play-on", "--coverage")
            .out;
    const char *many =
        RUN("trial", CASE("rare-seed"), "--seeds", "60", "--turns", "30", "--play-on", "--coverage")
            .out;
    assert_contains(few, "\"stray\" never ran");
    assert_lacks(many, "\"stray\" never ran");
    assert_contains(RUN("run", CASE("never-special"), "--turns", "9", "--coverage").out,
                    "\"special\" never ran");
}

static void compare_names_the_first_node_to_differ_and_the_unreached_edits(void **state)
{
    const char *tree = read_file("tests/cases/why/never-special/mob.json");
    write_file(scratch_path("lazy/mob.json"),
               replaced(replaced(tree, "\"attack\"", "\"wait\""), "\"turns\": 5", "\"turns\": 6"));
    const char *out =
        RUN("compare", CASE("never-special"), "--against", scratch_path("lazy"), "--turns", "9")
            .out;
    assert_contains(out,
                    "Before: \"bite\" (mob.json:33): it failed, as the target is out of reach");
    assert_contains(out, "\"cd\" is edited, but was never reached");
}

static void a_test_lists_every_failing_seed_and_shrinks_to_one(void **state)
{
    const char *small = scratch_path("small.json");
    assert_contains(RUN("test", CASE("rare-seed"), "--shrink", small).out,
                    "3 of 100 seeds: 49, 52, 63");
    assert_contains(read_file(small), "\"seed\": \"49\", \"turns\": 5");
    assert_contains(RUN("test", small).out, "it chose \"stray\"");
    const char *json = RUN("test", CASE("rare-seed"), "--json", "--jobs", "1").out;
    assert_contains(json, "{\"seed\": 52, \"turn\": 21, ");
    assert_string_equal(RUN("test", CASE("rare-seed"), "--json", "--jobs", "3").out, json);
}

static void a_suggestion_passes_the_test_and_changes_no_file(void **state)
{
    const char *before = read_file("tests/cases/why/never-special/mob.json");
    const Ran ran = RUN("test", CASE("never-special"), "--suggest", "--into", scratch_path("fix"));
    assert_int_equal(ran.status, 1);
    assert_contains(ran.out, "-     \"if\": \"rage >= 3\"\n+     \"if\": \"rage <= 3\"");
    assert_string_equal(read_file("tests/cases/why/never-special/mob.json"), before);
    assert_int_equal(RUN("test", CASE("never-special"), "--trees", scratch_path("fix")).status, 0);
    assert_string_equal(RUN("test", CASE("never-special"), "--suggest", "--jobs", "1").out,
                        RUN("test", CASE("never-special"), "--suggest", "--jobs", "3").out);
}

static void a_named_lesson_marks_a_students_folder(void **state)
{
    const char *lesson = "maps/lessons/03-repair-the-watchman.json";
    assert_contains(RUN("test", lesson, "--suggest", "--into", scratch_path("student")).out,
                    "it never strikes");
    assert_int_equal(RUN("test", lesson, "--trees", scratch_path("student")).status, 0);
    assert_lacks(RUN("test", "maps/lessons").out, "FAILED");
}

static Ran rank(const char *first, const char *option)
{
    scratch_json("pupil.json", "{`creature`: {`role`: `pet`, `hp`: 9, `attack`: {`damage`: 1}}, "
                               "`root`: {`type`: `wait`}}");
    scratch_json(
        "rival.json",
        "{`creature`: {`hp`: 9, `attack`: {`damage`: 1}}, `root`: {`type`: "
        "`selector`, `children`: "
        "[{`type`: `cooldown`, `turns`: 9, `child`: {`type`: `attack`}}, {`type`: `wait`}]}}");
    scratch_json("giant/pupil.json",
                 "{`creature`: {`role`: `pet`, `hp`: 999, `attack`: {`damage`: 99}}, `root`: "
                 "{`type`: `cooldown`, `turns`: 60, `child`: {`type`: `attack`}}}");
    scratch_json("keen/pupil.json",
                 "{`creature`: {`role`: `pet`, `hp`: 1}, `root`: {`type`: `attack`}}");
    scratch_json("healer/pupil.json", "{`root`: {`type`: `heal`, `amount`: 50}}");
    const char *map = scratch_json(
        "ring.json",
        "{`rows`: [`rp`], `legend`: {`p`: {`creature`: `pupil`}, `r`: {`creature`: `rival`}}}");
    return RUN("trial", map, "--seeds", "8", "--against", scratch_path(first), "--against",
               scratch_path("keen"), option);
}

static void folders_are_ranked_and_minds_only_ignores_their_bodies(void **state)
{
    assert_contains(rank("giant", NULL).out, text_of(" 1  %s ", scratch_path("giant")));
    const char *fair = rank("giant", "--minds-only").out;
    assert_contains(fair, text_of(" 1  %s ", scratch_path("keen")));
    assert_lacks(fair, text_of(" 1  %s ", scratch_path("giant")));
    assert_contains(rank("healer", "--minds-only").err, "--minds-only refuses this \"heal\"");
}

static void a_write_that_renews_a_key_has_changed_something(void **state)
{
    assert_contains(
        RUN("why", CASE("two-packs"), "--who", "ann", "--turn", "1-10", "--key", "pack.prey").out,
        "to (1,1), which put off its expiry.");
    assert_contains(
        RUN("why", CASE("golem-and-imps"), "--who", "golem", "--turn", "1-8", "--key", "angry").out,
        "Turns 4-7: The trigger");
}

static void a_seen_cell_may_hide_something(void **state)
{
    assert_contains(
        RUN("why", CASE("hidden-pit"), "--who", "runner", "--turn", "2", "--about", "4,5").out,
        "but it did not see pit #4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_has_a_row_for_each_branch_and_each_obstacle),
        cmocka_unit_test(a_keys_writes_include_the_idle_and_the_overwritten),
        cmocka_unit_test(an_ability_says_why_it_did_not_fire),
        cmocka_unit_test(each_event_is_a_line_with_its_source),
        cmocka_unit_test(find_gives_the_same_seeds_for_any_number_of_jobs),
        cmocka_unit_test(find_sees_deaths_and_habits),
        cmocka_unit_test(coverage_lists_the_nodes_that_never_ran),
        cmocka_unit_test(compare_names_the_first_node_to_differ_and_the_unreached_edits),
        cmocka_unit_test(a_test_lists_every_failing_seed_and_shrinks_to_one),
        cmocka_unit_test(a_suggestion_passes_the_test_and_changes_no_file),
        cmocka_unit_test(a_named_lesson_marks_a_students_folder),
        cmocka_unit_test(folders_are_ranked_and_minds_only_ignores_their_bodies),
        cmocka_unit_test(a_write_that_renews_a_key_has_changed_something),
        cmocka_unit_test(a_seen_cell_may_hide_something),
    };
    return RUN_TESTS(tests);
}
