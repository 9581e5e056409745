/* The planner: its rules, its reasons, and its plans against brute force. */
#include "ai/base/random.h"
#include "tests/support/testing.h"
#include "tests/support/toy.h"

#include <string.h>

/* A step that spends the turn, and then sets a key. */
#define STEP(name, results, key, fields)                                          \
    "{`type`: `sequence`, `name`: `do " name "`, " fields                         \
    ", `children`: [" ACTION_LEAF(name, results) ", {`type`: `set`, `key`: `" key \
                                                 "`, `value`: true}]}"

static const char *planning(const char *children)
{
    return text_of("{`blackboard`: {`axe`: false, `wood`: false, `warm`: false, `far`: 3, `u`: "
                   "null}, `root`: {`type`: `planner`, `name`: `plan`, `goal`: [`warm`],"
                   "`facts`: {`axe`: `axe`, `wood`: `wood`, `warm`: `warm`}, `children`: [%s]}}",
                   children);
}

static Rig *woodcutter(const char *fetch_results)
{
    return rig_start(planning(text_of(
        STEP("fetch", "%s", "axe", "`gives`: [`axe`], `cost`: `far`") "," STEP(
            "chop", "S", "wood",
            "`needs`: [`axe`], `gives`: [`wood`], `cost`: 2") "," STEP("gather", "RRS", "wood",
                                                                       "`gives`: [`wood`], `cost`: "
                                                                       "12") "," STEP("light", "S",
                                                                                      "warm",
                                                                                      "`needs`: "
                                                                                      "[`wood`], "
                                                                                      "`gives`: "
                                                                                      "[`warm`, "
                                                                                      "`not "
                                                                                      "wood`]"),
        fetch_results)));
}

static void it_ticks_the_cheapest_plan_step_by_step_until_the_goal_holds(void **state)
{
    Rig *rig = woodcutter("RS");
    assert_string_equal(rig_tick(rig), "R fetch=R");
    assert_string_equal(rig_tick(rig), "R fetch=S");
    assert_string_equal(rig_tick(rig), "R chop=S");
    assert_string_equal(rig_tick(rig), "R light=S");
    assert_string_equal(rig_tick(rig), "S");
    assert_string_equal(rig_why_node(rig, "plan"), "it succeeded: its goal, \"warm\", held");
}

static void it_plans_again_when_a_fact_changes_but_not_when_a_cost_does(void **state)
{
    Rig *rig = woodcutter("R");
    rig_tick(rig);
    rig_set(rig, "far", bt_number(50));
    assert_string_equal(rig_tick(rig), "R fetch=R");
    rig_set(rig, "wood", bt_boolean(true));
    assert_string_equal(rig_tick(rig), "R fetch=halted light=S");

    rig = woodcutter("R");
    rig_tick(rig);
    rig_set(rig, "warm", bt_boolean(true));
    assert_string_equal(rig_tick(rig), "S fetch=halted");
}

static void a_child_that_is_still_first_runs_on(void **state)
{
    Rig *rig = rig_start(planning(STEP("pray", "R", "warm", "`gives`: `warm`")));
    rig_tick(rig);
    rig_set(rig, "axe", bt_boolean(true));
    assert_string_equal(rig_tick(rig), "R pray=R");
}

static void a_child_that_fails_is_left_out_for_the_run_and_it_plans_again_at_once(void **state)
{
    Rig *rig = woodcutter("FR");
    assert_string_equal(rig_tick(rig), "R fetch=F gather=R");
    rig_tick(rig);
    assert_string_equal(rig_why_node(rig, "do fetch"),
                        "it was left out of the plan, as it had failed earlier in this run: it "
                        "failed on turn 1, as \"fetch\" failed");
    bt_halt(&rig->agent);
    assert_string_equal(rig_tick(rig), "R fetch=R");
}

static void a_free_success_counts_only_if_it_changes_a_fact(void **state)
{
    Rig *rig = rig_start(
        planning("{`type`: `scripted`, `name`: `wish`, `results`: `S`, `gives`: [`warm`]},"
                 "{`type`: `set`, `key`: `wood`, `value`: true, `gives`: [`wood`]},"
                 "{`type`: `scripted`, `name`: `rub`, `results`: `S`, `spends`: true, `needs`: "
                 "[`wood`], `gives`: [`warm`]}"));
    assert_string_equal(rig_tick(rig), "R wish=S");
    assert_string_equal(rig_value(rig, "wood"), "true");
    // One that spends the turn may try for as long as it likes.
    assert_string_equal(rig_tick(rig), "R rub=S");
    assert_string_equal(rig_tick(rig), "R rub=S");
    assert_contains(rig_why_node(rig, "wish"),
                    "on turn 1 it succeeded for free and changed no fact");
}

static void a_cost_that_is_unset_or_below_zero_leaves_a_child_out(void **state)
{
    Rig *rig = woodcutter("R");
    rig_set(rig, "far", bt_number(-1));
    assert_string_equal(rig_tick(rig), "R gather=R");
    assert_contains(rig_why_node(rig, "do fetch"), "its cost, -1, was below 0");
    assert_string_equal(rig_why_node(rig, "do chop"),
                        "no plan with it reaches the goal: nothing could give \"axe\"; \"do "
                        "fetch\" was left out, as its cost, -1, was below 0: far was -1, given "
                        "from outside on turn 0");
    rig = woodcutter("R");
    rig_set(rig, "far", bt_unset());
    assert_string_equal(rig_tick(rig), "R gather=R");
    assert_contains(rig_why_node(rig, "do fetch"), "its cost had no number: far was unset");
}

static void its_reasons_give_the_plan_and_the_best_one_with_any_other_child(void **state)
{
    Rig *rig = woodcutter("R");
    rig_tick(rig);
    assert_contains(rig_why(rig), "because its plan for \"warm\" was \"do fetch\", then \"do "
                                  "chop\", then \"do light\", at a cost of 6");
    assert_contains(rig_why_node(rig, "do light"), "it is step 3");
    assert_contains(
        rig_why_node(rig, "do gather"),
        "the best plan with it was \"do gather\", then \"do light\", at a cost of 13, against");
    assert_string_equal(keep(bt_visit_text(&rig->agent, 0)), "do fetch > do chop > do light = 6");
    assert_string_equal(keep(bt_rating_text(&rig->agent, rig_node(rig, "do chop"))),
                        "step 2, cost 2");
}

static void with_no_plan_it_fails_and_names_the_fact_that_nothing_could_give(void **state)
{
    Rig *rig = rig_start(
        planning(STEP("chop", "S", "wood", "`needs`: [`axe`], `gives`: [`wood`]") "," STEP(
            "light", "S", "warm", "`needs`: [`wood`], `gives`: [`warm`]")));
    assert_string_equal(rig_tick(rig), "F");
    assert_string_equal(
        rig_why_node(rig, "plan"),
        "it failed, as there was no plan: nothing could give \"axe\", which \"do chop\" needs");
    assert_contains(rig_why(rig), "nothing could give \"axe\"");

    rig = rig_start(planning(STEP("light", "F", "warm", "`gives`: [`warm`]")));
    assert_string_equal(rig_tick(rig), "F light=F");
    assert_contains(rig_why(rig),
                    "nothing could give \"warm\"; \"do light\" was left out, as it failed");
}

static void its_run_goes_on_through_a_reload_and_a_save(void **state)
{
    Rig *rig = woodcutter("FR");
    rig_tick(rig);
    rig_reload(rig, replaced(bt_tree_file_text(rig->tree, 0), "\"cost\": 12", "\"cost\": 11"));
    const char *saved = keep(bt_mind_save(&rig->agent));
    bt_mind_reset(&rig->agent, 1);
    BtDiagnostics *problems = bt_diagnostics_create();
    assert_true(bt_mind_load(rig->registry, &rig->agent, saved, problems));
    bt_diagnostics_destroy(problems);
    assert_string_equal(rig_tick(rig), "R gather=R");
    assert_contains(rig_why(rig), "the plan that it had before the reload");
}

static void a_mistake_in_a_planner_is_told(void **state)
{
#define WISH(fields) "{`type`: `check`, `name`: `wish`, `that`: `u`, " fields "}"
    assert_contains(load_errors(planning(WISH("`gives`: [`wram`]"))), "did you mean \"warm\"");
    assert_contains(load_errors(planning(WISH("`needs`: [`not cold`]"))), "no fact \"cold\"");
    assert_contains(load_errors(planning(WISH("`gives`: [`axe`, `not axe`]"))),
                    "both \"axe\" and \"not axe\"");
    assert_contains(load_errors(planning(WISH("`cost`: `axe`"))), "\"cost\" needs a number");
    assert_contains(load_errors("{`blackboard`: {`u`: 1}, `root`: " WISH("`cost`: 1") "}"),
                    "belongs on a direct child of a planner");
    assert_string_equal(load_errors(planning(repeated(WISH("`cost`: 1") ",", 32))), "");
    assert_contains(load_errors(planning(repeated(WISH("`cost`: 1") ",", 33))),
                    "at most 32 children");
    const char *facts = "`axe`: `axe`";
    for (int count = 4; count <= 13; count++) {
        facts = text_of("%s, `f%d`: true", facts, count);
        const char *errors =
            load_errors(replaced(planning(WISH("`cost`: 1")), "`axe`: `axe`", facts));
        assert_int_equal(strstr(errors, "at most 12 facts") != NULL, count > 12);
    }
    assert_contains(rig_warnings(rig_start(planning(WISH("`gives`: [`axe`]")))),
                    "\"wish\" can be in no plan");
    assert_string_equal(rig_warnings(woodcutter("S")), "");
}

static void past_a_million_plans_it_fails_and_says_so(void **state)
{
    // Eleven facts to wander among, and steps to the goal that are dear, and then fail.
    BtText facts = {0}, children = {0};
    for (int i = 0; i < 11; i++) {
        bt_text_format(&facts, "`f%d`: false, ", i);
        bt_text_format(&children, "{`type`: `check`, `that`: false, `gives`: `f%d`}, ", i);
    }
    const char *planner =
        text_of("`type`: `planner`, `goal`: `end`, `facts`: {%s`end`: false}, `children`: [%s%s]",
                keep(bt_text_take(&facts)), keep(bt_text_take(&children)),
                repeated("{`type`: `check`, `that`: false, `gives`: `end`, `cost`: 99},", 21));
    Rig *rig = rig_start(text_of("{`root`: {`type`: `selector`, `children`: [{`name`: `first`, "
                                 "%s}, {`name`: `second`, %s}]}}",
                                 planner, planner));
    assert_string_equal(rig_tick(rig), "F");
    assert_contains(rig_why_node(rig, "first"), "nothing could give");
    assert_contains(rig_why_node(rig, "second"), "limit of 1,000,000 terms and plans");
}

/* --- Against brute force */

enum {
    FACTS = 4,
    STEPS = 6,
};

typedef struct {
    unsigned on, off;
} Facts;

typedef struct {
    Facts goal, needs[STEPS], gives[STEPS];
    int costs[STEPS];
    int best_cost;
    char best[20], path[20]; // a letter for each step
} Puzzle;

static Facts any_facts(BtRandom *random, int percent, BtText *list)
{
    Facts facts = {0};
    for (int i = 0; i < FACTS; i++) {
        if (bt_random_below(random, 100) >= percent)
            continue;
        const bool is_on = bt_random_below(random, 3) > 0;
        *(is_on ? &facts.on : &facts.off) |= 1U << i;
        bt_text_format(list, "`%sf%d`, ", is_on ? "" : "not ", i);
    }
    return facts;
}

static bool hold(Facts facts, unsigned state)
{
    return (state & facts.on) == facts.on && !(state & facts.off);
}

/* Every plan that visits no state twice, in file order, so the first of the best is kept. */
static void try_all(Puzzle *puzzle, unsigned state, unsigned visited, int cost, size_t length)
{
    puzzle->path[length] = '\0';
    if (hold(puzzle->goal, state)) {
        if (puzzle->best_cost < 0 || cost < puzzle->best_cost ||
            (cost == puzzle->best_cost && length < strlen(puzzle->best))) {
            puzzle->best_cost = cost;
            memcpy(puzzle->best, puzzle->path, sizeof puzzle->best);
        }
        return;
    }
    for (int step = 0; step < STEPS; step++) {
        const unsigned next = (state | puzzle->gives[step].on) & ~puzzle->gives[step].off;
        puzzle->path[length] = (char)('a' + step);
        if (puzzle->costs[step] >= 0 && hold(puzzle->needs[step], state) && !(visited >> next & 1))
            try_all(puzzle, next, visited | 1U << next, cost + puzzle->costs[step], length + 1);
    }
}

static Rig *pose(Puzzle *puzzle, BtRandom *random, unsigned start)
{
    BtText json = {0};
    bt_text_add(&json, "{`root`: {`type`: `planner`, `facts`: {");
    for (int i = 0; i < FACTS; i++)
        bt_text_format(&json, "`f%d`: %d, ", i, start >> i & 1);
    bt_text_add(&json, "}, `goal`: [");
    while (!puzzle->goal.on && !puzzle->goal.off)
        puzzle->goal = any_facts(random, 70, &json);
    bt_text_add(&json, "], `children`: [");
    for (int step = 0; step < STEPS; step++) {
        puzzle->costs[step] = bt_random_below(random, 12) == 0 ? -1 : bt_random_below(random, 3);
        bt_text_format(&json,
                       "{`type`: `scripted`, `results`: `R`, `name`: `%c`, `cost`: %d, `needs`: [",
                       'a' + step, puzzle->costs[step]);
        puzzle->needs[step] = any_facts(random, 20, &json);
        bt_text_add(&json, "], `gives`: [");
        puzzle->gives[step] = any_facts(random, 35, &json);
        bt_text_add(&json, "]},");
    }
    bt_text_add(&json, "]}}");
    return rig_start(keep(bt_text_take(&json)));
}

static void it_plans_what_brute_force_does(void **state)
{
    int long_plans = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        BtRandom random = {seed};
        Puzzle puzzle = {.best_cost = -1};
        const unsigned start = seed % (1U << FACTS);
        Rig *rig = pose(&puzzle, &random, start);
        try_all(&puzzle, start, 1U << start, 0, 0);
        const char *first = *puzzle.best           ? text_of("R %c=R", *puzzle.best)
                            : puzzle.best_cost < 0 ? "F"
                                                   : "S";
        assert_string_equal(rig_tick(rig), first);
        const char *steps = "";
        for (const char *step = puzzle.best; *step; step++)
            steps = text_of("%s%s%c", steps, *steps ? " > " : "", *step);
        if (*steps)
            assert_string_equal(keep(bt_visit_text(&rig->agent, 0)),
                                text_of("%s = %d", steps, puzzle.best_cost));
        long_plans += strlen(puzzle.best) > 2;
        for (BtNodeId node = 0; node <= STEPS; node++)
            free(bt_explain_node(&rig->agent, node, NULL));
    }
    assert_in_range(long_plans, 30, 3000);
}

static void a_running_child_whose_needs_an_edit_has_made_false_is_dropped(void **state)
{
    Rig *rig = woodcutter("R");
    rig_tick(rig);
    rig_reload(rig, replaced(bt_tree_file_text(rig->tree, 0), "\"cost\": \"far\"",
                             "\"needs\": [\"wood\"]"));
    assert_string_equal(rig_tick(rig), "R fetch=halted gather=R");
}

static void costs_that_add_up_to_the_same_on_paper_are_a_tie(void **state)
{
    const char *fetch = STEP("fetch", "R", "axe", "`gives`: `axe`, `cost`: 0.1");
    const char *chop = STEP("chop", "R", "warm", "`needs`: `axe`, `gives`: `warm`, `cost`: 0.7");
    const char *buy = STEP("buy", "R", "warm", "`gives`: `warm`, `cost`: 0.8");
    Rig *rig = rig_start(planning(text_of("%s, %s, %s", fetch, chop, buy)));
    assert_string_equal(rig_tick(rig), "R buy=R");
}

static void a_child_that_is_deferred_stays_in_the_plan(void **state)
{
    const char *planner = planning(STEP("buy", "S", "warm", "`gives`: `warm`"));
    planner = replaced(planner, "`root`: ",
                       "`root`: {`type`: `parallel`, `children`: [" ACTION_LEAF("busy", "S") ", ");
    Rig *rig = rig_start(text_of("%.*s]}}", (int)strlen(planner) - 1, planner));
    assert_string_equal(rig_tick(rig), "R busy=S buy=deferred");
    assert_string_equal(rig_tick(rig), "R buy=S");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_ticks_the_cheapest_plan_step_by_step_until_the_goal_holds),
        cmocka_unit_test(it_plans_again_when_a_fact_changes_but_not_when_a_cost_does),
        cmocka_unit_test(a_child_that_is_still_first_runs_on),
        cmocka_unit_test(a_child_that_fails_is_left_out_for_the_run_and_it_plans_again_at_once),
        cmocka_unit_test(a_free_success_counts_only_if_it_changes_a_fact),
        cmocka_unit_test(a_cost_that_is_unset_or_below_zero_leaves_a_child_out),
        cmocka_unit_test(its_reasons_give_the_plan_and_the_best_one_with_any_other_child),
        cmocka_unit_test(with_no_plan_it_fails_and_names_the_fact_that_nothing_could_give),
        cmocka_unit_test(its_run_goes_on_through_a_reload_and_a_save),
        cmocka_unit_test(a_mistake_in_a_planner_is_told),
        cmocka_unit_test(past_a_million_plans_it_fails_and_says_so),
        cmocka_unit_test(it_plans_what_brute_force_does),
        cmocka_unit_test(a_running_child_whose_needs_an_edit_has_made_false_is_dropped),
        cmocka_unit_test(costs_that_add_up_to_the_same_on_paper_are_a_tie),
        cmocka_unit_test(a_child_that_is_deferred_stays_in_the_plan),
    };
    return RUN_TESTS(tests);
}
