/* Beginners' mistakes are caught, and trees that look like them but are right are left alone. */
#include "ai/base/memory.h"
#include "tests/support/scene.h"
#include "tests/support/testing.h"

#include <string.h>

static const char *const cases[][3] = {
    {"hp-as-fraction", "warning", "\"hp < 0.3\" never holds, since hp is from 1"},
    {"health-as-points", "warning", "since health(self) is from 0 to 1"},
    {"night-and", "warning", "never hold together; did you mean \"or\"?"},
    {"misspelt-body_of", "warning", "is never 'sleeping'; it is one of 'ready', 'asleep'"},
    {"misspelt-own-text", "warning", "did you mean 'angry'?"},
    {"counter-null", "warning", "give it a first value [never_written]"},
    {"drink-no-potion", "note", "has no drink"},
    {"npc-enemy", "note", "an npc has no enemy"},
    {"wander-first", "note", "[shadowed]"},
    {"chase-above-attack", "note", "[shadowed]"},
    {"sequence-for-selector", "note", "use a selector"},
    {"if-for-while", "note", "[asked_once]"},
    {"check-for-while", "note", "[asked_once]"},
    {"never-cleared", "note", "[never_cleared]"},
    {"neq-unset", "note", "[starts_unset]"},
    {"chance-fraction", "note", "write 50 [fraction]"},
};

static void each_is_caught_and_only_a_warning_fails_strictly(void **state)
{
    for (int i = 0; i < BT_COUNT(cases); i++) {
        const char *path = text_of("tests/cases/mistakes/%s.json", cases[i][0]);
        const Ran ran = RUN("check", "--strict", path);
        assert_contains(ran.err, text_of(": %s: ", cases[i][1]));
        assert_contains(ran.err, cases[i][2]);
        assert_int_equal(ran.status, strcmp(cases[i][1], "warning") == 0);

        const char *name = strrchr(ran.err, '[') + 1;
        const char *allowing =
            text_of("\"root\":\n  {\"allow\": [\"%.*s\"], ", (int)strcspn(name, "]"), name);
        const char *meant = write_file(scratch_path("meant.json"),
                                       replaced(read_file(path), "\"root\":\n  {", allowing));
        assert_string_equal(RUN("check", meant).err, "");
    }
}

static void right_trees_and_the_shipped_ones_draw_nothing(void **state)
{
    static const char *const names[] = {"goto-home", "greet",        "parallel-shout",
                                        "reactive",  "set-then-act", "wander-then-wait"};
    for (int i = 0; i < BT_COUNT(names); i++)
        assert_string_equal(RUN("check", text_of("tests/cases/mistakes/ok-%s.json", names[i])).err,
                            "");
    assert_string_equal(RUN("check", "trees", "maps").err, "");
}

static const char *said_of(const char *condition)
{
    return RUN("check",
               scene_creature("x", "",
                              text_of("{`type`: `wait`, `if`: `%s`, `services`: [{`type`: `set`, "
                                      "`key`: `goal`, `value`: `if(enemy, 'on', 'off')`}]}",
                                      condition)))
        .err;
}

static void a_comparison_is_settled_only_beyond_doubt(void **state)
{
    static const char *const settled[] = {"hour > 23",
                                          "0 > distance(home)",
                                          "hour + 1 == 25",
                                          "count(enemies) < 0",
                                          "awareness != 101",
                                          "hour < 6 and enemy and hour > 22",
                                          "hour < 22 or hour >= 6",
                                          "hour != 1 or hour != 2",
                                          "goal == 'of'"};
    static const char *const open[] = {"hour >= 23",           "distance(enemy) >= 0",
                                       "health(self) <= 1",    "hour >= 6 and hour <= 6",
                                       "hour < 6 or hour > 6", "hour > 22 and turn < 6",
                                       "goal == 'off'",        "goal and goal != 'on'",
                                       "hp / max_hp < 0.3"};
    for (int i = 0; i < BT_COUNT(settled); i++)
        assert_contains(said_of(settled[i]), "[settled]");
    for (int i = 0; i < BT_COUNT(open); i++)
        assert_string_equal(said_of(open[i]), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_caught_and_only_a_warning_fails_strictly),
        cmocka_unit_test(right_trees_and_the_shipped_ones_draw_nothing),
        cmocka_unit_test(a_comparison_is_settled_only_beyond_doubt),
    };
    return RUN_TESTS(tests);
}
