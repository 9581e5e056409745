/* Each kind of "why not", and that the reasons are the true ones. */
#include "ai/base/memory.h"
#include "tests/support/rig.h"
#include "tests/support/testing.h"

#define TREE(type, children) \
    "{`blackboard`: {`n`: 1, `u`: null}, `root`: {`type`: " type ", `children`: [" children "]}}"
#define ASKED(fields) "{`type`: `scripted`, `name`: `Asked`, `results`: `R`" fields "}"
#define UNDER(decorator) "{`type`: " decorator ", `child`: " LEAF("Asked", "S") "}"

static const struct {
    const char *tree;
    int ticks;
    BtCause cause;
    const char *words;
    double cure; // a value of n that removes the reason, or 0
} cases[] = {
    {TREE("`selector`", ASKED(", `if`: `n / 4 > 0.5 and n`")), 1, BT_CAUSE_CONDITION_FALSE,
     "n / 4 (0.25) was not > 0.5", 3},
    {TREE("`selector`", ASKED(", `while`: `u > 1 or not n < 2`")), 1, BT_CAUSE_CONDITION_FALSE,
     "u was unset (no node of its tree sets it), and n (1) < 2", 2},
    {TREE("`selector`",
          "{`type`: `sequence`, `name`: `Branch`, `if`: `n == 2`, `children`: [" ASKED("") "]}"),
     1, BT_CAUSE_CONDITION_FALSE,
     "it lies within \"Branch\"; as for that, its condition was false: n (1) was not == 2", 2},
    {TREE("`selector`",
          "{`type`: `scripted`, `name`: `Hi`, `results`: `R`, `while`: `n < 2`}," ASKED("")),
     1, BT_CAUSE_OUTRANKED, "outranked by \"Hi\"", 2},
    {TREE("`selector`", LEAF("Hi", "FR") "," ASKED("")), 2, BT_CAUSE_OUTRANKED,
     "it was interrupted: it was outranked by \"Hi\""},
    {TREE("`sequence`", "{`type`: `check`, `that`: `n > 1`}," ASKED("")), 1,
     BT_CAUSE_EARLIER_STEP_FAILED, "an earlier step, \"check n > 1\", failed, as n (1) was not > 1",
     2},
    {TREE("`sequence`", LEAF("First", "R") "," ASKED("")), 1, BT_CAUSE_EARLIER_STEP_RUNNING,
     "waits for an earlier step, \"First\""},
    {TREE("`sequence`", LEAF("Asked", "S") "," LEAF("Next", "R")), 2, BT_CAUSE_ALREADY_FINISHED,
     "succeeded on turn 1"},
    {TREE("`sticky_selector`", LEAF("Asked", "FS") "," LEAF("Next", "R")), 2,
     BT_CAUSE_ALREADY_FINISHED, "failed on turn 1"},
    {TREE("`selector`", UNDER("`cooldown`, `turns`: 5")), 2, BT_CAUSE_FAILED,
     "cooling down until turn 7"},
    {TREE("`selector`", "{`type`: `timeout`, `turns`: 1, `child`: " ASKED("") "}"), 2,
     BT_CAUSE_FAILED, "its limit of 1 turn is up"},
    {TREE("`selector`", UNDER("`limit`, `runs`: 2") "," LEAF("Lo", "S")), 3, BT_CAUSE_DETACHED,
     "detached on turn 2"},
    {TREE("`weighted_selector`", ASKED(", `weight`: `n`") ", {`type`: `scripted`, `name`: `B`, "
                                                          "`results`: `S`, `weight`: 999}"),
     1, BT_CAUSE_NOT_DRAWN, "its odds were 0.1%, and the draw went to \"B\"", 1e12},
    {TREE("`weighted_selector`", ASKED(", `weight`: `n - 1`") "," LEAF("B", "F")), 1,
     BT_CAUSE_NOT_DRAWN, "its weight was not above 0: n - 1 was 0, as n was 1", 2},
    {TREE("`utility_selector`", ASKED(", `weight`: `n / 2`") "," LEAF("B", "R")), 1,
     BT_CAUSE_LOWER_WEIGHT, "was 0.5, against 1 for \"B\"", 4},
    {TREE("`state_machine`, `transitions`: [{`to`: `Asked`, `if`: `n > 5`}]",
          LEAF("Calm", "R") "," ASKED("")),
     1, BT_CAUSE_ANOTHER_STATE,
     "\"Calm\"; the rule \"if n > 5\" would lead here, and did not hold, as n (1) was not > 5", 6},
    {TREE("`parallel`", ACTION_LEAF("Walk", "R") "," ACTION_LEAF("Asked", "S")), 1,
     BT_CAUSE_DEFERRED, "the turn had been spent by \"Walk\""},
    {TREE("`sequence`", ACTION_LEAF("Walk", "S") "," ASKED("")), 1, BT_CAUSE_DEFERRED,
     "the turn had been spent by \"Walk\""},
    {TREE("`selector`", ASKED("")), 0, BT_CAUSE_NOT_TICKED, "not ticked"},
};

static BtCause ask(const Rig *rig, const char **words)
{
    BtVerdict verdict;
    *words = keep(bt_explain_node(&rig->agent, rig_node(rig, "Asked"), &verdict));
    return verdict.cause;
}

static void each_kind_of_why_not_is_told(void **state)
{
    for (int i = 0; i < BT_COUNT(cases); i++) {
        Rig *rig = rig_start(cases[i].tree);
        for (int tick = 0; tick < cases[i].ticks; tick++)
            rig_tick(rig);
        const char *words = NULL;
        const BtCause cause = ask(rig, &words);
        assert_contains(words, cases[i].words);
        assert_int_equal(cause, cases[i].cause);
    }
}

static void making_the_named_condition_true_makes_the_node_run(void **state)
{
    for (int i = 0; i < BT_COUNT(cases); i++) {
        if (cases[i].cure == 0)
            continue;
        Rig *rig = rig_start(cases[i].tree);
        assert_lacks(rig_tick(rig), "Asked=");
        rig_set(rig, "n", bt_number(cases[i].cure));
        assert_contains(rig_tick(rig), "Asked=R");
        const char *words = NULL;
        assert_int_equal(ask(rig, &words), BT_CAUSE_RAN);
    }
}

static void a_reason_has_the_values_of_the_moment_of_decision(void **state)
{
    Rig *rig = rig_start(TREE(
        "`selector`", "{`type`: `scripted`, `name`: `Rest`, `results`: `S`, `if`: `u`},"
                      "{`type`: `sequence`, `name`: `Work`, `if`: `n == 1`, `children`: [{`type`: "
                      "`set`, `key`: `n`, `value`: 7, `for`: 3}," ACTION_LEAF("Dig", "R") "]}"));
    rig_tick(rig);
    assert_string_equal(keep(bt_explain_tick(&rig->agent)),
                        "it chose \"Work > Dig\" because n (1) == 1; not \"Rest\", as u was unset "
                        "(no node of its tree sets it)");
    rig_tick(rig);
    assert_contains(keep(bt_explain_tick(&rig->agent)), "n (1) == 1 on turn 1");
    assert_string_equal(keep(bt_explain_key(&rig->agent, bt_tree_find_key(rig->tree, "n"))),
                        "n is 7: written by tree.json:1 on turn 1; it lasts through turn 4");
}

static void a_mind_is_saved_whole_and_refused_by_another_tree(void **state)
{
    const char *tree = TREE(
        "`sequence`",
        UNDER("`limit`, `runs`: 1") ", {`type`: `set`, `key`: `n`, `value`: `0.1 + 0.2`}, {`type`: "
                                    "`set`, `key`: `u`, `value`: `'12'`}," LEAF("B", "RRS"));
    Rig *rig = rig_start(tree);
    rig_tick(rig);
    const uint64_t hash = bt_mind_hash(&rig->agent);
    const char *saved = keep(bt_mind_save(&rig->agent));
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    rig = rig_start(tree);
    assert_true(bt_mind_load(rig->registry, &rig->agent, saved, diagnostics));
    assert_int_equal(bt_mind_hash(&rig->agent), hash);
    rig = rig_start(TREE("`selector`", LEAF("A", "S")));
    assert_false(bt_mind_load(rig->registry, &rig->agent, saved, diagnostics));
    bt_diagnostics_destroy(diagnostics);
}

static void a_host_that_never_digests_gets_old_values_with_their_own_turn(void **state)
{
    Rig *rig = rig_start(
        TREE("`sequence`", "{`type`: `check`, `that`: `n == 1`}," ASKED(", `if`: `n < 2`")));
    for (rig->agent.turn = 1; rig->agent.turn < 4; rig->agent.turn++)
        bt_tick(&rig->agent);
    assert_contains(rig_why(rig),
                    "n (1) == 1 on turn 1 (not asked again), and n (1) < 2 on turn 1");
    assert_lacks(rig_why_node(rig, "Asked"), "since");
}

static void a_reason_is_dropped_only_if_it_is_the_same_fact(void **state)
{
    Rig *rig = rig_start("{`blackboard`: {`old_n`: 1, `n`: 1}, `root`: " ASKED(
        ", `if`: `old_n and n`, `while`: `n`") "}");
    rig_tick(rig);
    assert_string_equal(rig_why(rig), "it chose \"Asked\" because old_n was 1, and n was 1");
}

static void a_number_has_the_digits_that_decided(void **state)
{
    Rig *rig = rig_start(TREE("`selector`", ASKED(", `if`: `n * 0.300002 < 0.3`")));
    rig_tick(rig);
    assert_contains(rig_why_node(rig, "Asked"), "(0.300002) was not < 0.3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_why_not_is_told),
        cmocka_unit_test(making_the_named_condition_true_makes_the_node_run),
        cmocka_unit_test(a_reason_has_the_values_of_the_moment_of_decision),
        cmocka_unit_test(a_mind_is_saved_whole_and_refused_by_another_tree),
        cmocka_unit_test(a_host_that_never_digests_gets_old_values_with_their_own_turn),
        cmocka_unit_test(a_reason_is_dropped_only_if_it_is_the_same_fact),
        cmocka_unit_test(a_number_has_the_digits_that_decided),
    };
    return RUN_TESTS(tests);
}
