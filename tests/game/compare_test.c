/* `compare` finds anything that another creature could perceive. */
#include "tests/support/testing.h"

static const char *mob(const char *body, const char *step)
{
    return text_of(
        "{`creature`: {`shows`: [`n`], %s}, `blackboard`: {`n`: 0, `own`: 0, `pack.n`: 0},"
        "`root`: {`type`: `sequence`, `children`: [%s, {`type`: `wait`}]}}",
        body, step);
}

static Ran compare(const char *before, const char *now)
{
    scratch_json("mob.json", before);
    scratch_json("new/mob.json", now);
    const char *map =
        scratch_json("map.json", "{`rows`: [`@#...m...`], `legend`: {`m`: {`creature`: `mob`}}}");
    return RUN("compare", map, "--against", scratch_path("new"), "--turns=5");
}

/* The template has %s for the part that differs. */
static const char *fill(const char *template, const char *part)
{
    return strstr(template, "%s") ? replaced(template, "%s", part) : template;
}

#define NOTHING "{`type`: `check`, `that`: `true`}"
#define ONCE(does) "`on`: {`turn`: {`if`: `turn == 2`, `does`: [" does "]}}"

static void whatever_another_could_perceive_is_a_difference(void **state)
{
    static const struct {
        const char *body, *step, *before, *now, *verdict;
    } cases[] = {
        {"", "{`type`: `face`, `target`: `place(%s, 0)`}", "3", "8",
         "Turn 1: the mob faces east; before, west."},
        {"", "{`type`: `set`, `key`: `n`, `value`: %s}", "1", "2",
         "the mob shows \"n\" as 2; before, 1."},
        {"", "{`type`: `set`, `key`: `n`, `value`: 1, `for`: %s}", "7", "9",
         "as 1 until turn 10; before, 1 until turn 8."},
        {"", "{`type`: `set`, `key`: `pack.n`, `value`: %s}", "1", "2",
         "\"pack.n\" of the pack \"mob\" is 2; before, 1."},
        {"", "{`type`: `shout`, `text`: `Ho`, `loudness`: %s}", "5", "9",
         "the mob made a sound of loudness 9 at (5,0); before, a sound of loudness 5"},
        {"", "{`type`: `shout`, `text`: `Ho`, `about`: `place(%s, 0)`}", "3", "8",
         "about (8,0); before"},
        {"`tags`: [%s]", NOTHING, "", "`undead`",
         "the mob has the tag \"undead\"; before, it did not."},
        {"`tags`: [%s]", NOTHING, "`undead`", "", "the mob lacks the tag \"undead\""},
        {"`faction`: `%s`", NOTHING, "red", "blue", "is of the faction \"blue\"; before, \"red\"."},
        {ONCE("{`type`: `terrain`, `name`: `grass`, `turns`: %s}"), NOTHING, "20", "30",
         "Turn 2: what is at (5,0) stays until turn 32; before, until turn 22."},
        {ONCE("{`type`: `spawn`, `item`: `gold` %s}"), NOTHING, "", ", `turns`: 30",
         "stays until turn 32; before, for good."},
        {ONCE("{`type`: `spawn`, `object`: `web`, `turns`: %s}"), NOTHING, "20", "30",
         "the web stays until turn 32; before, until turn 22."},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        const char *before =
            mob(fill(cases[i].body, cases[i].before), fill(cases[i].step, cases[i].before));
        const Ran ran = compare(
            before, mob(fill(cases[i].body, cases[i].now), fill(cases[i].step, cases[i].now)));
        assert_contains(ran.out, cases[i].verdict);
        assert_int_equal(ran.status, 1);
        assert_string_equal(compare(before, before).out, "Nothing differs in 5 turns.\n");
    }
}

static void a_lamps_light_is_a_difference(void **state)
{
    scratch_json("lamp.json", "{`object`: {`light`: 2}}");
    scratch_json("dim/lamp.json", "{`object`: {`light`: 1}}");
    const char *map =
        scratch_json("lit.json", "{`rows`: [`*`], `legend`: {`*`: {`object`: `lamp`}}}");
    assert_contains(RUN("compare", map, "--against", scratch_path("dim"), "--turns=1").out,
                    "gives a light of 1; before, 2.");
}

static void a_private_key_that_differs_is_only_mentioned(void **state)
{
    const char *step = "{`type`: `set`, `key`: `own`, `value`: `turn * %s`}";
    const Ran ran = compare(mob("", fill(step, "1")), mob("", fill(step, "3")));
    assert_int_equal(ran.status, 0);
    assert_contains(
        ran.out,
        "Nothing differs in 5 turns.\nOn turn 1 the mob has its key \"own\" at 3; before, 1.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_another_could_perceive_is_a_difference),
        cmocka_unit_test(a_lamps_light_is_a_difference),
        cmocka_unit_test(a_private_key_that_differs_is_only_mentioned),
    };
    return RUN_TESTS(tests);
}
