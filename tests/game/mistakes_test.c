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
    {"counter-null", "warning", "give it an initial value [never_written]"},
    {"drink-no-potion", "note", "has no drink"},
    {"npc-enemy", "note", "an npc has no enemies"},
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

#define DAMAGE "{`does`: [{`type`: `damage`, `amount`: 1}]%s}"
#define ASKS(condition) "{`creature`: {}, `root`: {`type`: `wander`, `if`: `" condition "`}}"
#define WAITS(body) "{`creature`: {" body "}, `root`: {`type`: `wait`}}"

static void what_can_never_work_is_warned_of_and_its_repair_is_not(void **state)
{
    // Each has a gap, which is filled with what is wrong and then with what is right.
    static const struct {
        const char *file, *wrong, *right, *warning;
    } things[] = {
        {ASKS("%s < 3"), "enemy.hp", "self.hp", "use health(a)"},
        {ASKS("enemy.%s"), "angery", "angry", "did you mean \"angry\"?"},
        {ASKS("has(enemy, '%s')"), "poisond", "poisoned", "did you mean \"poisoned\"?"},
        {ASKS("has(enemy, '%s')"), "fury", "furry", "no tag or status"},
        {ASKS("kind(enemy) == '%s'"), "gobln", "goblin", "did you mean \"goblin\"?"},
        {ASKS("'%s' != kind(enemy)"), "playr", "player", "did you mean \"player\"?"},
        {"{`object`: {`on`: {`turn`: {`if`: `has(it, '%s')`}}}}", "fury", "furry",
         "no tag or status"},
        {"{`object`: {%s `on`: {`entered`: {}}}}", "", "`solid`: false,", "onto a solid object"},
        {WAITS("`on`: {`%s`: {}}"), "entered", "hurt", "onto a creature"},
        {"{`object`: {%s `on`: {`hurt`: {}}}}", "", "`hp`: 3,", "takes no damage"},
        {"{`object`: {%s `on`: {`death`: {}}}}", "", "`hp`: 3,", "takes no damage"},
        {WAITS("`on`: {`death`: " DAMAGE "}"), "", ", `radius`: 1", "affects nobody"},
        {WAITS("`on`: {`hit`: {`does`: [{`type`: `set`, `key`: `%s`, `value`: 1}]}}"), "zzz",
         "angry", "sets nothing"},
        {"{`item`: {`use`: {`does`: [{`type`: `set`, `key`: `%s`, `value`: `self`}]}}}", "enemy",
         "rumor", "sets nothing"},
        {"{`creature`: {`abilities`: {`x`: " DAMAGE
         "}}, `root`: {`type`: `perform`, `ability`: `x`, `target`: `enemy`}}",
         "", ", `range`: 1", "harms the creature itself"},
    };
    scratch_json("dead/bear.json", "{`creature`: {`tags`: `furry`, `shows`: `angry`}, "
                                   "`blackboard`: {`angry`: true}, `root`: {`type`: `wait`}}");
    for (int i = 0; i < BT_COUNT(things); i++) {
        const char *path =
            scratch_json("dead/thing.json", replaced(things[i].file, "%s", things[i].wrong));
        const Ran ran = RUN("check", "--strict", path);
        assert_contains(ran.err, "warning: ");
        assert_contains(ran.err, things[i].warning);
        assert_int_equal(ran.status, 1);
        scratch_json("dead/thing.json", replaced(things[i].file, "%s", things[i].right));
        assert_string_equal(RUN("check", "--strict", path).err, "");
    }
}

static void an_unaimed_ability_and_a_key_that_an_item_sets_draw_no_note(void **state)
{
    assert_string_equal(RUN("check", "tests/cases/why/false-note").err, "");
    assert_string_equal(RUN("check", "tests/cases/why/false-note/pet.json").err, "");
}

static void another_programs_file_is_said_not_to_be_ours(void **state)
{
    static const char *const texts[] = {
        "<?xml version=`1.0`?>\n<root BTCPP_format=`4`><BehaviorTree ID=`Main`/></root>",
        "root {\n    action [Wander]\n}",
        "{`id`: `t1`, `title`: `A tree`, `root`: `n1`, `nodes`: {`n1`: {`name`: `Wait`}}}",
        "{`type`: `root`, `child`: {`type`: `action`, `call`: `Wander`}}",
        "{`$schema`: `package.schema.json`, `name`: `game`, `version`: `1.0.0`}",
    };
    for (int i = 0; i < BT_COUNT(texts); i++) {
        const Ran ran = RUN("check", scratch_json("foreign.json", texts[i]));
        assert_contains(ran.err, "not a Bestiary file");
        assert_string_equal(strchr(ran.err, '\n'), "\n");
    }
    assert_contains(RUN("check", scratch_json("ours.json", "{`roto`: {`type`: `wait`}}")).err,
                    "\"root\"");
    assert_contains(RUN("check", scratch_json("ours.json", "{`type`: `wait`}")).err,
                    "holds its top node");
}

static void an_ability_that_harms_only_its_doer_on_purpose_needs_no_range(void **state)
{
    const char *path = scratch_json(
        "martyr/martyr.json", "{`creature`: {`abilities`: {`a`: {`does`: [{`type`: `damage`, `on`: "
                              "`self`, `amount`: 1}]}}},"
                              "`root`: {`type`: `perform`, `ability`: `a`, `target`: `enemy`}}");
    assert_lacks(RUN("check", path).err, "warning");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_caught_and_only_a_warning_fails_strictly),
        cmocka_unit_test(right_trees_and_the_shipped_ones_draw_nothing),
        cmocka_unit_test(a_comparison_is_settled_only_beyond_doubt),
        cmocka_unit_test(what_can_never_work_is_warned_of_and_its_repair_is_not),
        cmocka_unit_test(an_unaimed_ability_and_a_key_that_an_item_sets_draw_no_note),
        cmocka_unit_test(another_programs_file_is_said_not_to_be_ours),
        cmocka_unit_test(an_ability_that_harms_only_its_doer_on_purpose_needs_no_range),
    };
    return RUN_TESTS(tests);
}
