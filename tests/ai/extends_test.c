/* A file that starts as another. */
#include "tests/support/testing.h"
#include "tests/support/toy.h"

static void write_base(void)
{
    scratch_json("kin/lib/part.json", "{`params`: {`how`: `F`, `who`: `P`}, `root`: {`type`: "
                                      "`scripted`, `name`: `$who`, `results`: `$how`}}");
    scratch_json(
        "kin/base.json",
        "{`about`: `old`, `creature`: {`hp`: 5, `can`: [`a`, `b`], `senses`: {`sight`: 8, `cone`: "
        "90}}, `blackboard`: {`n`: 1, `m`: 2},\n"
        "`root`: {`type`: `selector`, `children`: [\n"
        "{`type`: `scripted`, `name`: `A`, `results`: `F`, `if`: `n == 1`},\n"
        "{`type`: `subtree`, `name`: `part`, `file`: `lib/part.json`, `with`: {`who`: `Q`}},\n"
        "{`type`: `invert`, `name`: `flip`, `child`: {`type`: `scripted`, `name`: `B`, `results`: "
        "`S`, `note`: `x`}},\n"
        "{`type`: `sequence`, `children`: [{`type`: `check`, `name`: `only`, `that`: false}]},\n"
        "{`type`: `check`, `name`: `twin`, `that`: false},\n{`type`: `check`, `name`: `twin`, "
        "`that`: false}]}}");
}

static const char *heir(const char *fields)
{
    write_base();
    return text_of("{`extends`: `kin/base.json`, %s}", fields);
}

static const char *changed(const char *changes)
{
    return rig_tick(rig_start(heir(text_of("`changes`: [%s]", changes))));
}

static void objects_are_merged_and_anything_else_is_replaced(void **state)
{
    const Rig *rig =
        rig_start(heir("`about`: null, `Creature`: {`HP`: 30, `can`: [`c`], `senses`: {`cone`: "
                       "180, `sight`: null}}, `blackboard`: {`m`: null, `N`: 3}"));
    const BtJson *creature = bt_json_field(bt_tree_json(rig->tree), "creature");
    assert_int_equal(bt_json_field(creature, "hp")->number, 30);
    assert_int_equal(bt_json_field(creature, "can")->count, 1);
    assert_int_equal(bt_json_field(creature, "senses")->count, 1);
    assert_int_equal(bt_json_field(bt_json_field(creature, "senses"), "cone")->number, 180);
    assert_null(bt_json_field(bt_tree_json(rig->tree), "about"));
    assert_string_equal(
        text_of("%s %s %s", rig_value(rig, "n"), rig_value(rig, "m"), rig_value(rig, "N")),
        "1 unset 3");
    assert_int_not_equal(bt_tree_find_key(rig->tree, "m"), BT_NO_KEY);
    assert_string_equal(rig_tick(rig_start(heir("`root`: " LEAF("Z", "S")))), "S Z=S");
}

static void each_kind_of_change_is_made_in_order(void **state)
{
    assert_string_equal(changed(""), "F A=F Q=F B=S");
    assert_string_equal(changed("{`before`: `A`, `node`: " LEAF("Z", "F") "}"),
                        "F Z=F A=F Q=F B=S");
    assert_string_equal(changed("{`after`: `A`, `node`: " LEAF(
                            "Z", "F") "}, {`after`: `Z`, `node`: " LEAF("Y", "S") "}"),
                        "S A=F Z=F Y=S");
    assert_string_equal(changed("{`replace`: `B`, `node`: " LEAF("Z", "F") "}"), "S A=F Q=F Z=F");
    assert_string_equal(changed("{`replace`: `root`, `node`: " LEAF("Z", "F") "}"), "F Z=F");
    assert_string_equal(changed("{`remove`: `part`}, {`remove`: `A`}"), "F B=S");
    assert_string_equal(changed("{`change`: `part`, `fields`: {`with`: {`how`: `S`}}}"),
                        "S A=F Q=S");
    assert_string_equal(
        changed("{`change`: `flip`, `fields`: {`child`: {`type`: `check`, `that`: false}}}"),
        "S A=F Q=F");
#define BUMP "{`serve`: `root`, `node`: {`type`: `set`, `key`: `n`, `value`: 2}}"
    assert_string_equal(changed(BUMP), "F Q=F B=S");
    assert_string_equal(changed(BUMP ", {`change`: `A`, `fields`: {`if`: null, `results`: `R`}}"),
                        "R A=R");
    assert_string_equal(
        changed(BUMP ", {`serve`: `root`, `node`: {`type`: `set`, `key`: `n`, `value`: `n - 1`}}"),
        "F A=F Q=F B=S");
}

static void a_node_and_its_errors_point_at_the_file_in_which_it_was_written(void **state)
{
    const Rig *rig =
        rig_start(heir("`changes`: [\n\n{`before`: `A`, `node`: " LEAF("Z", "F") "}]"));
    assert_string_equal(bt_node_position(rig->tree, rig_node(rig, "Z")).path,
                        scratch_path("tree.json"));
    assert_string_equal(bt_node_position(rig->tree, rig_node(rig, "B")).path,
                        scratch_path("kin/base.json"));
    assert_int_equal(bt_node_position(rig->tree, rig_node(rig, "B")).line, 5);
    assert_int_equal(bt_tree_file_count(rig->tree), 3);
    assert_contains(load_errors(heir("`changes`: [\n{`change`: `A`, `fields`: {`if`: `nope`}}]")),
                    "tree.json:2:");
    assert_contains(load_errors(heir("`blackboard`: {`n`: `word`}")), "kin/base.json:3:");
}

static void a_path_is_relative_to_the_file_in_which_it_is_written(void **state)
{
    scratch_json("lib/part.json", "{`root`: " LEAF("mine", "F") "}");
    assert_string_equal(
        changed("{`after`: `part`, `node`: {`type`: `subtree`, `file`: `lib/part.json`}}"),
        "F A=F Q=F mine=F B=S");
}

static void a_subtree_may_extend_another(void **state)
{
    write_base();
    scratch_json("better.json", "{`extends`: `kin/lib/part.json`, `params`: {`how`: `S`}}");
    assert_string_equal(
        rig_tick(rig_start(
            "{`root`: {`type`: `subtree`, `file`: `better.json`, `with`: {`who`: `W`}}}")),
        "S W=S");
}

static void a_change_that_cannot_be_made_is_told(void **state)
{
    static const char *const cases[][2] = {
        {"{`remove`: `flop`}", "did you mean \"flip\""},
        {"{`remove`: `Quentin`}", "cannot look inside a subtree's file"},
        {"{`remove`: `twin`}", "more than one node: at base.json:7 and at base.json:8"},
        {"{`remove`: `A`}, {`remove`: `A`}", "no node in the base is named \"A\""},
        {"{`remove`: `B`}", "\"B\" stands alone"},
        {"{`remove`: `only`}", "its parent's only child"},
        {"{`before`: `root`, `node`: {}}", "\"root\" stands alone"},
        {"{`before`: `A`}", "\"before\" needs a \"node\""},
        {"{`remove`: `A`, `node`: {}}", "takes no \"node\""},
        {"{`change`: `A`}", "needs \"fields\""},
        {"{`change`: `A`, `fields`: 3}", "\"fields\" must be an object"},
        {"{`remove`: `A`, `after`: `A`}", "just one of"},
        {"{`remvoe`: `A`}", "did you mean \"remove\""},
        {"{`serve`: `A`, `node`: " LEAF("Z", "S") "}", "scripted is an action"},
        {"3", "a change must be an object"},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        const char *errors = load_errors(heir(text_of("`changes`: [%s]", cases[i][0])));
        assert_contains(errors, cases[i][1]);
        assert_contains(errors, "tree.json:1:");
    }
    assert_contains(load_errors("{`changes`: [], `root`: " LEAF("Z", "S") "}"),
                    "\"changes\" needs \"extends\"");
    assert_contains(load_errors(heir("`root`: null")), "\"root\" cannot be removed");
    assert_contains(load_errors("{`extends`: `lost.json`}"), "tree.json:1:13: error: cannot read");
    assert_contains(load_errors("{`extends`: 3}"), "must be a text");
    assert_contains(load_errors("{`about`: `no more`}"), "needs \"root\"");
}

static void it_goes_sixteen_deep_and_never_round(void **state)
{
    scratch_json("line1.json", "{`root`: " LEAF("A", "S") "}");
    for (int i = 2; i <= 17; i++)
        scratch_json(text_of("line%d.json", i), text_of("{`extends`: `line%d.json`}", i - 1));
    assert_string_equal(rig_tick(rig_start("{`extends`: `line16.json`}")), "S A=S");
    assert_contains(load_errors("{`extends`: `line17.json`}"), "at most 16 files deep");
    scratch_json("round.json", "{`extends`: `tree.json`}");
    assert_contains(load_errors("{`extends`: `round.json`}"),
                    "round.json:1:13: error: a cycle of \"extends\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_are_merged_and_anything_else_is_replaced),
        cmocka_unit_test(each_kind_of_change_is_made_in_order),
        cmocka_unit_test(a_node_and_its_errors_point_at_the_file_in_which_it_was_written),
        cmocka_unit_test(a_path_is_relative_to_the_file_in_which_it_is_written),
        cmocka_unit_test(a_subtree_may_extend_another),
        cmocka_unit_test(a_change_that_cannot_be_made_is_told),
        cmocka_unit_test(it_goes_sixteen_deep_and_never_round),
    };
    return RUN_TESTS(tests);
}
