/* `finally`: leaves that run when a node's run ends. */
#include "tests/support/testing.h"
#include "tests/support/toy.h"

#define NOTE(digit) \
    "{`type`: `set`, `name`: `note " #digit "`, `key`: `a`, `value`: `a * 10 + " #digit "`}"
#define TREE(root) "{`blackboard`: {`a`: 0}, `root`: " root "}"
#define TIDY(results, more) \
    "{`type`: `scripted`, `name`: `A`, `results`: `" results "`, " more " `finally`: [" NOTE(1) "]}"

static const char *after_ticks(Rig *rig, int ticks)
{
    for (int i = 0; i < ticks; i++)
        rig_tick(rig);
    return rig_value(rig, "a");
}

static void it_runs_once_on_success_and_on_failure_but_not_while_running(void **state)
{
    Rig *rig = rig_start(TREE(TIDY("RRSFR", "")));
    assert_string_equal(after_ticks(rig, 2), "0");
    assert_contains(rig_why_node(rig, "note 1"), "runs only when a run of \"A\" ends");
    assert_string_equal(rig_tick(rig), "S A=S");
    assert_contains(rig_why_node(rig, "note 1"), "it set a to 1");
    assert_contains(rig_why(rig), "it chose \"A\"");
    assert_string_equal(rig_tick(rig), "F A=F");
    assert_string_equal(after_ticks(rig, 2), "11");
}

static void it_runs_on_every_kind_of_halt(void **state)
{
    Rig *rig = rig_start(
        TREE("{`type`: `selector`, `children`: [" LEAF("B", "FS") ", " TIDY("R", "") "]}"));
    assert_string_equal(after_ticks(rig, 3), "1");

    rig = rig_start(TREE(TIDY("R", "`while`: `a == 0`,")));
    rig_tick(rig);
    bt_board_set(&rig->agent, bt_tree_find_key(rig->agent.tree, "a"), bt_number(5));
    assert_string_equal(after_ticks(rig, 2), "51");

    rig = rig_start(TREE(TIDY("R", "")));
    rig_tick(rig);
    bt_halt(&rig->agent);
    bt_halt(&rig->agent);
    assert_string_equal(rig_value(rig, "a"), "1");
}

static void a_node_that_never_started_has_no_run_to_end(void **state)
{
    assert_string_equal(after_ticks(rig_start(TREE(TIDY("S", "`if`: false,"))), 2), "0");

    // A is deferred, because B has spent the turn.
    Rig *rig = rig_start(TREE("{`type`: `parallel`, `children`: [" ACTION_LEAF("B", "R") ", " TIDY(
        "S", "`spends`: true,") "]}"));
    assert_contains(rig_tick(rig), "A=deferred");
    bt_halt(&rig->agent);
    assert_string_equal(rig_value(rig, "a"), "0");
}

static void inner_ones_run_first_and_each_list_runs_in_order(void **state)
{
    static const char *const parents[] = {"selector", "sequence", "reactive_sequence"};
    for (int i = 0; i < BT_COUNT(parents); i++) {
        Rig *rig = rig_start(text_of(
            TREE("{`type`: `selector`, `children`: [" LEAF(
                "B", "FS") ", {`type`: `%s`, `finally`: [" NOTE(2) ", {`type`: `check`, `that`: "
                                                                   "false}, " NOTE(
                                                                       3) "], `children`: "
                                                                          "[" TIDY("R", "") "]}]"
                                                                                            "}"),
            parents[i]));
        assert_string_equal(after_ticks(rig, 2), "123");
    }
}

static void a_reload_runs_it_if_the_run_ends_or_would_lose_it(void **state)
{
    static const struct {
        const char *next, *a;
    } cases[] = {
        {TREE(TIDY("R", "`note`: `the run goes on`,")), "0"},
        {TREE(LEAF("A", "R")), "1"},
        {TREE("{`type`: `check`, `that`: true}"), "1"},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        Rig *rig = rig_start(TREE(TIDY("R", "")));
        rig_tick(rig);
        rig_reload(rig, cases[i].next);
        assert_string_equal(rig_value(rig, "a"), cases[i].a);
    }
}

static void an_action_is_refused(void **state)
{
    const char *path =
        scratch_json("bad.json", "{`root`: {`type`: `wait`, `finally`: [{`type`: `wander`}]}}");
    assert_contains(RUN("check", path).err, "wander is an action, and cannot be among \"finally\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_runs_once_on_success_and_on_failure_but_not_while_running),
        cmocka_unit_test(it_runs_on_every_kind_of_halt),
        cmocka_unit_test(a_node_that_never_started_has_no_run_to_end),
        cmocka_unit_test(inner_ones_run_first_and_each_list_runs_in_order),
        cmocka_unit_test(a_reload_runs_it_if_the_run_ends_or_would_lose_it),
        cmocka_unit_test(an_action_is_refused),
    };
    return RUN_TESTS(tests);
}
