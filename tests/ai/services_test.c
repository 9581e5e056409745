/* Services, and `off`. */
#include "tests/support/testing.h"
#include "tests/support/toy.h"

#define COUNT(key) \
    "{`type`: `set`, `name`: `count " key "`, `key`: `" key "`, `value`: `" key " + 1`}"
#define TREE(root) "{`blackboard`: {`a`: 0, `b`: 0, `u`: null}, `root`: " root "}"
#define OFF(name) "{`type`: `scripted`, `name`: `" name "`, `results`: `S`, `off`: true}"

static void
services_run_in_order_before_the_preconditions_and_their_results_are_ignored(void **state)
{
    Rig *rig = rig_start(
        TREE("{`type`: `scripted`, `name`: `A`, `results`: `R`, `if`: `b == 20`, `while`: `a < 4`, "
             "`services`: ["
             "{`type`: `check`, `that`: false}," COUNT(
                 "a") ", {`type`: `failure_to_running`, `child`: {`type`: `check`, `that`: "
                      "false}}, {`type`: `set`, `key`: `b`, `value`: `a * 10`}]}"));
    assert_string_equal(rig_tick(rig), "F");
    assert_string_equal(rig_tick(rig), "R A=R");
    assert_string_equal(rig_tick(rig), "R A=R");
    assert_string_equal(rig_tick(rig), "F A=halted");
}

static void they_run_only_when_their_node_is_ticked_and_once_in_a_turn(void **state)
{
    Rig *rig =
        rig_start(TREE("{`type`: `selector`, `services`: [" COUNT("a") "], `children`: [" LEAF(
            "A", "SF") ","
                       "{`type`: `selector`, `services`: [" COUNT(
                           "b") "], `children`: [" ACTION_LEAF("B", "S") "]}]}"));
    rig_tick(rig);
    assert_string_equal(text_of("%s %s", rig_value(rig, "a"), rig_value(rig, "b")), "1 0");
    assert_contains(rig_why_node(rig, "count b"), "it was outranked by \"A\"");
    bt_tick(&rig->agent);
    bt_trace_digest(rig->agent.trace);
    bt_tick(&rig->agent);
    bt_serve(&rig->agent);
    assert_string_equal(text_of("%s %s", rig_value(rig, "a"), rig_value(rig, "b")), "1 1");
    assert_contains(rig_why_node(rig, "count a"), "it succeeded: it set a to 1");
    assert_string_equal(rig_why(rig), "it chose \"B\"; not \"A\", which failed");
}

static void the_roots_can_run_without_a_tick_and_leave_its_reasons_standing(void **state)
{
    Rig *rig = rig_start(
        TREE("{`type`: `selector`, `services`: [{`type`: `set`, `name`: `count`, `key`: `a`, "
             "`value`: `a + 1`, `if`: `a < 2`}],"
             "`children`: [{`type`: `scripted`, `name`: `A`, `results`: `R`, `services`: [" COUNT(
                 "b") "]}]}"));
    rig_tick(rig);
    for (int turn = 0; turn < 2; turn++) {
        rig->agent.turn++;
        bt_serve(&rig->agent);
    }
    assert_string_equal(text_of("%s %s", rig_value(rig, "a"), rig_value(rig, "b")), "2 1");
    assert_string_equal(rig_why(rig), "it chose \"A\"");
    assert_string_equal(rig_why_node(rig, "count"),
                        "its condition was false on turn 3: a (2) was not < 2");
    assert_int_equal(bt_trace_report(rig->agent.trace, rig_node(rig, "count")).turn, 3);
}

static void a_service_is_no_child_of_its_node(void **state)
{
    Rig *rig = rig_start(
        TREE("{`type`: `invert`, `services`: [{`type`: `limit`, `runs`: 1, `child`: " COUNT(
            "a") "}], `child`: " LEAF("A", "F") "}"));
    assert_string_equal(rig_tick(rig), "S A=F");
    assert_string_equal(rig_tick(rig), "S A=F");
    assert_string_equal(rig_value(rig, "a"), "1");
    assert_string_equal(
        keep(bt_tree_graph(rig->tree, BT_GRAPH_TEXT)),
        "invert\n+- service limit 1\n|  `- count a: set a = a + 1\n`- A: scripted 'F'\n");
    assert_string_equal(rig_warnings(rig_start(TREE("{`type`: `selector`, `services`: [" COUNT(
                            "a") "], `children`: [" ACTION_LEAF("A", "S") "]}"))),
                        "");
}

static void an_action_among_them_is_an_error(void **state)
{
    assert_contains(
        load_errors(
            TREE("{`type`: `check`, `that`: 1, `services`: [{`type`: `invert`, `child`:\n" LEAF(
                "A", "S") "}]}")),
        "tree.json:2:1: error: scripted is an action");
    assert_contains(load_errors(TREE("{`type`: `check`, `that`: 1, `services`: " COUNT("a") "}")),
                    "\"services\" must be a list");
}

static void adding_a_service_interrupts_nothing(void **state)
{
#define STEPS(services)                                \
    TREE("{`type`: `sequence`, `services`: [" services \
         "], `children`: [" LEAF("A", "S") "," LEAF("B", "R") "]}")
    Rig *rig = rig_start(STEPS(COUNT("a")));
    rig_tick(rig);
    rig_reload(rig, STEPS(COUNT("b") "," COUNT("a")));
    bt_serve(&rig->agent);
    assert_string_equal(rig_value(rig, "a"), "1");
    assert_string_equal(rig_tick(rig), "R B=R");
}

static void a_node_that_is_off_is_as_if_detached_from_the_start(void **state)
{
    Rig *rig = rig_start(TREE("{`type`: `sequence`, `children`: [" OFF(
        "A") ", {`type`: `invert`, `name`: `wrapper`, `child`: " OFF("B") "}," LEAF("C",
                                                                                    "S") "]}"));
    assert_string_equal(rig_tick(rig), "S C=S");
    assert_string_equal(rig_why_node(rig, "A"), "it is switched off");
    assert_string_equal(rig_why_node(rig, "wrapper"), "all that it could do is switched off");

    rig = rig_start(TREE("{`type`: `selector`, `children`: [{`type`: `sequence`, `children`: "
                         "[{`type`: `check`, `that`: true}," OFF("A") "]}," LEAF("B", "S") "]}"));
    assert_string_equal(rig_tick(rig), "S B=S");

    rig = rig_start(
        TREE("{`type`: `check`, `that`: true, `off`: true, `services`: [" COUNT("a") "]}"));
    assert_string_equal(rig_tick(rig), "F");
    assert_string_equal(rig_value(rig, "a"), "0");
    assert_string_equal(rig_why(rig), "its whole tree is switched off");
}

static void it_draws_no_warning_and_causes_none(void **state)
{
#define RANKS(first, second)                                                             \
    TREE("{`type`: `selector`, `children`: [{`type`: `scripted`, `results`: `R`, " first \
         "}, {`type`: `scripted`, `results`: `R`, " second "}]}")
    assert_contains(rig_warnings(rig_start(RANKS("`off`: false", "`off`: false"))),
                    "can never run");
    assert_string_equal(rig_warnings(rig_start(RANKS("`off`: true", "`off`: false"))), "");
    assert_string_equal(
        rig_warnings(rig_start(RANKS("`off`: false", "`off`: true, `if`: false, `weight`: 2"))),
        "");
}

static void switching_off_halts_a_run_and_switching_on_brings_it_back(void **state)
{
#define SWITCHED(off)                                                                           \
    TREE("{`type`: `selector`, `children`: [{`type`: `scripted`, `name`: `A`, `results`: `R`, " \
         "`off`: " off "}," LEAF("B", "R") "]}")
    Rig *rig = rig_start(SWITCHED("false"));
    rig_tick(rig);
    rig_reload(rig, SWITCHED("true"));
    assert_false(bt_is_running(&rig->agent, 0));
    assert_string_equal(rig_tick(rig), "R B=R");
    rig_reload(rig, SWITCHED("false"));
    assert_string_equal(rig_tick(rig), "R A=R B=halted");
}

static void a_service_that_is_still_running_starts_afresh_on_the_next_turn(void **state)
{
    const char *steps =
        COUNT("a") ", {`type`: `failure_to_running`, `child`: {`type`: `check`, `that`: false}}";
    Rig *rig = rig_start(text_of(TREE("{`type`: `scripted`, `results`: `R`, `services`: [{`type`: "
                                      "`sequence`, `children`: [%s]}]}"),
                                 steps));
    rig_tick(rig);
    rig_tick(rig);
    assert_string_equal(rig_value(rig, "a"), "2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            services_run_in_order_before_the_preconditions_and_their_results_are_ignored),
        cmocka_unit_test(they_run_only_when_their_node_is_ticked_and_once_in_a_turn),
        cmocka_unit_test(the_roots_can_run_without_a_tick_and_leave_its_reasons_standing),
        cmocka_unit_test(a_service_is_no_child_of_its_node),
        cmocka_unit_test(an_action_among_them_is_an_error),
        cmocka_unit_test(adding_a_service_interrupts_nothing),
        cmocka_unit_test(a_node_that_is_off_is_as_if_detached_from_the_start),
        cmocka_unit_test(it_draws_no_warning_and_causes_none),
        cmocka_unit_test(switching_off_halts_a_run_and_switching_on_brings_it_back),
        cmocka_unit_test(a_service_that_is_still_running_starts_afresh_on_the_next_turn),
    };
    return RUN_TESTS(tests);
}
