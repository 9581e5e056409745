/* The tools, on another game's trees. */
#include "game/leaves/leaves.h"
#include "tests/support/testing.h"
#include <bestiary/tools.h>

#define MINER "ai/examples/miner.json"
#define MINER_NODES "--nodes", "ai/examples/miner-nodes.json"

static const char *write_robot(void)
{
    return scratch_json(
        "robot/nodes.json",
        "{`nodes`: [{`name`: `drive`, `doc`: `Rolls on.`, `fields`: [{`name`: `to`, `kind`: `key`, "
        "`holds`: [`place`], `required`: true},"
        "{`name`: `gear`, `kind`: `choice`, `choices`: [`low`, `high`], `default`: `low`}, "
        "{`name`: `speed`, `kind`: `real`, `max`: 9, `default`: 1.5},"
        "{`name`: `lamp`, `kind`: `group`, `fields`: [{`name`: `on`, `kind`: `flag`}]}]}, {`name`: "
        "`beep`, `role`: `effect`}],"
        "`keys`: [{`name`: `dock`, `holds`: [`place`]}, {`name`: `charge`, `holds`: [`number`], "
        "`max`: 100}],"
        "`functions`: [{`name`: `range`, `min_arguments`: 1, `gives`: [`number`]}], `groups`: "
        "[{`name`: `crates`}], `file_fields`: [`chassis`]}");
}

static const char *complaint_about(const char *root)
{
    const Ran ran =
        RUN("check", "--nodes", write_robot(),
            scratch_json("robot/tree.json", text_of("{`chassis`: 3, `root`: %s}", root)));
    return text_of("%s%s", ran.err, ran.out);
}

static void check_knows_the_hosts_words_and_not_the_games(void **state)
{
    assert_contains(RUN("check", MINER).err, "work");
    assert_contains(
        RUN("check", "--strict", MINER_NODES, MINER, "ai/examples/miner-nodes.json").out,
        "no problems");
    assert_contains(
        complaint_about("{`type`: `drive`, `to`: `dock`, `gear`: `high`, `lamp`: {`on`: true}, "
                        "`speed`: `charge / 20`, `if`: `range(dock) > count(crates)`}"),
        "no problems.");
    assert_contains(complaint_about("{`type`: `driev`}"), "did you mean \"drive\"");
    assert_contains(complaint_about("{`type`: `drive`}"), "\"to\"");
    assert_contains(complaint_about("{`type`: `drive`, `to`: `dock`, `gear`: `top`}"), "top");
    assert_contains(complaint_about("{`type`: `drive`, `to`: `charge`}"), "a place");
    assert_contains(complaint_about("{`type`: `beep`, `if`: `charge > 200`}"), "[settled]");
    assert_contains(complaint_about("{`type`: `wander`}"), "error");
}

static void a_host_with_no_turns_gets_no_warning_about_spending_one(void **state)
{
    const char *root = "{`type`: `selector`, `children`: [{`type`: `beep`, `if`: `charge < 5`}, "
                       "{`type`: `drive`, `to`: `dock`}]}";
    assert_contains(complaint_about(root), "no problems.");
    const char *nodes = write_robot();
    write_file(nodes, replaced(read_file(nodes), "\"Rolls on.\"", "\"\", \"spends_turn\": true"));
    assert_contains(RUN("check", "--nodes", nodes, scratch_path("robot/tree.json")).err,
                    "[free_branch]");
}

static void the_other_tools_take_the_same_file(void **state)
{
    assert_contains(RUN("graph", MINER, MINER_NODES).out, "+- rest: work -3  if fatigue >= 6\n");
    const char *schema = RUN("schema", "--nodes", write_robot()).out;
    assert_contains(schema, "\"drive\"");
    assert_contains(schema, "\"chassis\"");
    assert_lacks(schema, "\"wander\"");
    assert_contains(RUN("nodes", "--nodes", write_robot()).out, "drive              Rolls on.");
    assert_contains(RUN("nodes", "drive", "--nodes", write_robot()).out,
                    "one of low, high; by default low");
    assert_string_equal(RUN("dry-run", MINER, MINER_NODES, "--ticks", "3", "--set",
                            "2:work=\"running\"", "--set", "3:fatigue=7")
                            .out,
                        "1 F dig=F\n2 R dig=R\n3 R rest=R dig=halted\n");
}

static void the_games_own_vocabulary_survives_being_written_and_read(void **state)
{
    BtRegistry *registry = game_registry_create();
    const char *nodes =
        write_file(scratch_path("game.json"), keep(bt_vocabulary_to_json(registry, NULL)));
    bt_registry_destroy(registry);
    assert_string_equal(RUN("nodes", "--nodes", nodes).out, RUN("nodes").out);
    assert_string_equal(RUN("nodes", "move_to", "--nodes", nodes).out, RUN("nodes", "move_to").out);
    assert_string_equal(RUN("graph", "trees/guard.json", "--nodes", nodes).out,
                        RUN("graph", "trees/guard.json").out);
}

static void a_wrong_file_of_nodes_says_what_is_wrong(void **state)
{
    static const char *const cases[][2] = {
        {"{`nodes`: [{`nmae`: `a`}]}", "did you mean \"name\""},
        {"{`nodes`: {}}", "a list"},
        {"{`nodes`: [{`name`: `a`}, {`name`: `A`}]}", "that name is already registered"},
        {"{`keys`: [{`name`: `a`}, {`name`: `a`}]}", "that name is already registered"},
        {"{`nodes`: [{`name`: `a`, `fields`: [{`name`: `b`, `kind`: `choice`}]}]}",
         "a choice needs"},
        {"{`nodes`: [{`name`: `a`, `fields`: [{`name`: `b`, `kind`: `integer`, `default`: "
         "`many`}]}]}",
         "many"},
        {"{`nodes`: [{`name`: `a`, `fields`: [{`name`: `b`, `kind`: `choice`, `choices`: [`x`], "
         "`default`: `y`}]}]}",
         "\"y\""},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        const Ran ran = RUN("nodes", "--nodes", scratch_json("wrong.json", cases[i][0]));
        assert_contains(ran.err, cases[i][1]);
        assert_int_equal(ran.status, 1);
    }
}

static void a_name_with_quotes_in_it_stays_a_name_in_the_schema(void **state)
{
    const char *nodes =
        scratch_json("odd.json", "{`nodes`: [{`name`: `don't`}], `file_fields`: [`it's`]}");
    const char *schema = RUN("schema", "--nodes", nodes).out;
    assert_contains(schema, "\"const\": \"don't\"");
    assert_contains(schema, "\"required\": [\"it's\"]");
}

static void a_node_is_given_no_example_that_would_not_load(void **state)
{
    assert_lacks(RUN("nodes", "work", MINER_NODES).out, "Example");
    assert_contains(RUN("nodes", "wait").out, "Example");
}

static void a_dry_run_takes_results_for_names_and_values_for_functions_and_says_why(void **state)
{
    const char *tree = scratch_json(
        "robot/dry.json", "{`root`: {`type`: `selector`, `children`: [{`type`: `drive`, `name`: "
                          "`home`, `to`: `dock`, `if`: `range(1) < 5`}, "
                          "{`type`: `sequence`, `name`: `alarm`, `children`: [{`type`: `beep`}]}, "
                          "{`type`: `drive`, `name`: `roam`, `to`: `dock`}]}}");
    const char *out =
        RUN("dry-run", "--nodes", write_robot(), tree, "--ticks", "4", "--why", "--not", "home",
            "--set", "1:roam=\"running\"", "--set", "1:range=9", "--set", "2:alarm=\"success\"",
            "--set", "3:range=2", "--set", "4:home=\"running\"")
            .out;
    assert_contains(out, "1 R beep=F alarm=F roam=R\n  it chose \"roam\"");
    assert_contains(out, "\"home\": its condition was false: range(1) (9) was not < 5");
    assert_contains(out, "2 S alarm=S roam=halted\n");
    assert_contains(out, "3 S home=F alarm=S\n");
    assert_contains(out, "4 R home=R\n  it chose \"home\" because range(1) (2) < 5");
    assert_contains(
        RUN("dry-run", "--nodes", write_robot(), tree, "--ticks", "1", "--set", "1:rnage=1").err,
        "did you mean \"range\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_knows_the_hosts_words_and_not_the_games),
        cmocka_unit_test(a_host_with_no_turns_gets_no_warning_about_spending_one),
        cmocka_unit_test(the_other_tools_take_the_same_file),
        cmocka_unit_test(the_games_own_vocabulary_survives_being_written_and_read),
        cmocka_unit_test(a_wrong_file_of_nodes_says_what_is_wrong),
        cmocka_unit_test(a_name_with_quotes_in_it_stays_a_name_in_the_schema),
        cmocka_unit_test(a_node_is_given_no_example_that_would_not_load),
        cmocka_unit_test(a_dry_run_takes_results_for_names_and_values_for_functions_and_says_why),
    };
    return RUN_TESTS(tests);
}
