/* What a mind keeps when its tree changes. */
#include "tests/support/rig.h"
#include "tests/support/testing.h"

#define SELECTOR(children) \
    "{`blackboard`: {`n`: 1}, `root`: {`type`: `selector`, `children`: [" children "]}}"
#define SEQUENCE(children) "{`root`: {`type`: `sequence`, `children`: [" children "]}}"
#define LIMIT(runs) \
    "{`type`: `limit`, `name`: `few`, `runs`: " runs ", `child`: " LEAF("A", "S") "}"
#define COOLDOWN(turns) "{`type`: `cooldown`, `turns`: " turns ", `child`: " LEAF("A", "S") "}"

static void a_change_of_values_leaves_an_action_running(void **state)
{
    Rig *rig = rig_start(SEQUENCE(LEAF("A", "S") "," LEAF("B", "RRS")));
    rig_tick(rig);
    rig_reload(rig, SEQUENCE(LEAF("A", "S") "," LEAF("B", "RRRS")));
    assert_string_equal(rig_tick(rig), "R B=R");
    assert_int_equal(bt_trace_report(rig->agent.trace, rig_node(rig, "B")).since, 1);
}

static void a_sequence_with_new_steps_starts_over(void **state)
{
    Rig *rig = rig_start(SEQUENCE(LEAF("A", "S") "," LEAF("B", "R")));
    rig_tick(rig);
    rig_reload(rig, SEQUENCE(LEAF("A", "S") "," LEAF("New", "S") "," LEAF("B", "R")));
    assert_string_equal(rig_tick(rig), "R A=S New=S B=R");
}

static void a_count_follows_its_node_and_meets_the_new_limit(void **state)
{
    Rig *rig = rig_start(SELECTOR(LIMIT("1") "," LEAF("B", "S")));
    rig_tick(rig);
    rig_reload(rig, SELECTOR(LEAF("New", "F") "," LIMIT("1") "," LEAF("B", "S")));
    assert_string_equal(rig_tick(rig), "S New=F B=S");
    rig_reload(rig, SELECTOR(LIMIT("2") "," LEAF("B", "S")));
    assert_string_equal(rig_tick(rig), "S A=S");
    assert_string_equal(rig_tick(rig), "S B=S");
}

static void a_nameless_cooldown_carries_over_with_its_new_length(void **state)
{
    Rig *rig = rig_start(SELECTOR(COOLDOWN("50")));
    rig_tick(rig);
    rig_reload(rig, SELECTOR(LEAF("New", "F") "," COOLDOWN("1")));
    assert_string_equal(rig_tick(rig), "F New=F");
    assert_string_equal(rig_tick(rig), "S New=F A=S");
}

static void a_machine_stays_in_its_state_when_the_states_move(void **state)
{
    const char *machine = "{`root`: {`type`: `state_machine`, `transitions`: [{`from`: `A`, `to`: "
                          "`B`, `on`: `success`}], `children`: [%s]}}";
    Rig *rig = rig_start(replaced(machine, "%s", LEAF("A", "S") "," LEAF("B", "R")));
    rig_tick(rig);
    rig_reload(rig,
               replaced(machine, "%s", LEAF("New", "R") "," LEAF("A", "S") "," LEAF("B", "R")));
    assert_string_equal(rig_tick(rig), "R B=R");
}

static void a_written_value_stays_and_an_untouched_one_follows_the_file(void **state)
{
    Rig *rig = rig_start("{`blackboard`: {`a`: 1, `b`: 1}, `root`: " LEAF("A", "S") "}");
    rig_set(rig, "a", bt_number(5));
    rig_reload(rig, "{`blackboard`: {`c`: 2, `b`: 2, `a`: 2}, `root`: " LEAF("A", "S") "}");
    assert_true(bt_value_same(rig_get(rig, "a"), bt_number(5)));
    assert_true(bt_value_same(rig_get(rig, "b"), bt_number(2)));
    assert_true(bt_value_same(rig_get(rig, "c"), bt_number(2)));
}

static void a_belief_still_names_its_writer_after_nodes_have_moved(void **state)
{
#define WRITER "{`type`: `set`, `name`: `note`, `key`: `k`, `value`: 1}]}}"
#define HEAD "{`blackboard`: {`k`: 0}, `root`: {`type`: `sequence`, `children`: ["
    Rig *rig = rig_start(HEAD WRITER);
    rig_tick(rig);
    rig_reload(rig, HEAD LEAF("A", "S") ",\n\n" WRITER);
    assert_contains(keep(bt_explain_key(&rig->agent, bt_tree_find_key(rig->tree, "k"))),
                    "written by tree.json:3");
}

static void a_node_that_is_moved_or_renamed_keeps_its_state(void **state)
{
#define ONCE(name) "{`type`: `limit`, " name " `runs`: 1, `child`: " LEAF("A", "S") "}"
#define UNDER_SELECTOR(children) "{`type`: `selector`, `children`: [" children "]}"
    static const char *const edits[] = {
        UNDER_SELECTOR(
            UNDER_SELECTOR(ONCE("`name`: `once`,") "," LEAF("C", "F")) "," LEAF("B", "S")),
        UNDER_SELECTOR(LEAF("C", "F") "," ONCE("`name`: `renamed`,") "," LEAF("B", "S")),
        UNDER_SELECTOR("{`type`: `invert`, `child`: {`type`: `invert`, `child`: " ONCE(
            "") "}}," LEAF("B", "S")),
    };
    for (int i = 0; i < BT_COUNT(edits); i++) {
        Rig *rig =
            rig_start("{`root`: " UNDER_SELECTOR(ONCE("`name`: `once`,") "," LEAF("B", "S")) "}");
        assert_string_equal(rig_tick(rig), "S A=S");
        rig_reload(rig, text_of("{`root`: %s}", edits[i]));
        assert_lacks(rig_tick(rig), "A=");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_of_values_leaves_an_action_running),
        cmocka_unit_test(a_sequence_with_new_steps_starts_over),
        cmocka_unit_test(a_count_follows_its_node_and_meets_the_new_limit),
        cmocka_unit_test(a_nameless_cooldown_carries_over_with_its_new_length),
        cmocka_unit_test(a_machine_stays_in_its_state_when_the_states_move),
        cmocka_unit_test(a_written_value_stays_and_an_untouched_one_follows_the_file),
        cmocka_unit_test(a_belief_still_names_its_writer_after_nodes_have_moved),
        cmocka_unit_test(a_node_that_is_moved_or_renamed_keeps_its_state),
    };
    return RUN_TESTS(tests);
}
