/* Edits to an inherited node that go into the heir's own `changes`. */
#include "tests/support/rig.h"
#include "tests/support/testing.h"

static const char *heir_after(BtEdit edit, const char *node)
{
    scratch_json("base.json",
                 "{`root`: {`type`: `selector`, `children`: [" LEAF(
                     "A", "F") ","
                               "{`type`: `state_machine`, `name`: `moods`, `transitions`: "
                               "[{`from`: `B`, `to`: `C`, `if`: `true`}],"
                               "`children`: [" LEAF("B", "R") "," LEAF("C", "R") "]}]}}");
    const Rig *rig = rig_start(text_of("{`extends`: `%s`}", scratch_path("base.json")));
    edit.node = rig_node(rig, node);
    edit.spares_base = true;
    return keep(bt_tree_edit(rig->tree, &edit).text);
}

static void a_node_that_is_put_before_an_inherited_one_stays_before_it(void **state)
{
    const BtEdit edit = {BT_EDIT_FOLLOW, .json = requote(LEAF("N", "S")), .places = -1};
    assert_contains(heir_after(edit, "A"), "\"before\": \"A\"");
}

static void a_setting_inside_a_list_replaces_the_branch(void **state)
{
    const BtSetting setting = {{"transitions", "0", "if"}, "\"false\""};
    const char *heir =
        heir_after((BtEdit){BT_EDIT_SET, .settings = &setting, .setting_count = 1}, "moods");
    assert_contains(heir, "\"replace\"");
    assert_null(strstr(heir, "\"fields\""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_node_that_is_put_before_an_inherited_one_stays_before_it),
        cmocka_unit_test(a_setting_inside_a_list_replaces_the_branch),
    };
    return RUN_TESTS(tests);
}
