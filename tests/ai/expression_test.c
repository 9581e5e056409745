/* What each function and operator gives, and what a wrong one is told. */
#include "tests/support/testing.h"
#include "tests/support/toy.h"

static const char *tree_for(const char *expression)
{
    return text_of("{`blackboard`: {`out`: null, `u`: null, `n`: 3, `no`: false, `here`: [4, 6], "
                   "`word`: `sit`, `thing`: null},"
                   "`root`: {`type`: `set`, `name`: `ask`, `key`: `out`, `value`: `%s`}}",
                   expression);
}

static Rig *ask(const char *expression)
{
    Rig *rig = toy_start(tree_for(expression));
    Toy *toy = toy_of(rig);
    toy_add(toy, 1, 1, bt_number(5));
    toy_add(toy, 2, 4, bt_unset());
    toy_add(toy, 6, 2, bt_number(-2));
    rig_set(rig, "thing", toy->things[0]);
    rig_tick(rig);
    return rig;
}

static void assert_values(const char *const (*cases)[2])
{
    for (; (*cases)[0]; cases++)
        assert_string_equal(text_of("%s gives %s", (*cases)[0], rig_value(ask((*cases)[0]), "out")),
                            text_of("%s gives %s", (*cases)[0], (*cases)[1]));
}

#define ASSERT_VALUES(...) assert_values((const char *const[][2]){__VA_ARGS__, {NULL}})

static void if_and_first_choose_and_evaluate_no_more_than_they_need(void **state)
{
    ASSERT_VALUES({"if(n > 2, 'a', 'b')", "'a'"}, {"if(u, 1, 2)", "2"}, {"if(0, 1, u)", "unset"},
                  {"first(u, n, 9)", "3"}, {"first(no, 1)", "false"}, {"first(0, 1)", "0"},
                  {"first(u, u)", "unset"}, {"first(u, 0) + 1", "1"});
    assert_int_equal(toy_of(ask("if(n, asked(1), asked(2) + asked(3))"))->asked, 1);
    assert_int_equal(toy_of(ask("first(u, asked(1), asked(2))"))->asked, 1);
}

static void the_numeric_functions_are_the_usual_ones(void **state)
{
    ASSERT_VALUES({"clamp(7, 0, 5)", "5"}, {"clamp(-1, 0, 5)", "0"}, {"clamp(n, 0, 5)", "3"},
                  {"clamp(u, 0, 5)", "unset"}, {"floor(-1.5)", "-2"}, {"floor(1.9)", "1"},
                  {"round(2.5)", "3"}, {"round(-2.5)", "-3"}, {"round(0.49)", "0"},
                  {"sqrt(16)", "4"}, {"sqrt(-n)", "unset"}, {"pow(2, 10)", "1024"},
                  {"pow(2, -2)", "0.25"}, {"pow(-2, n)", "-8"}, {"pow(5, 0)", "1"},
                  {"pow(1, 64)", "1"}, {"pow(2, n / 2)", "unset"}, {"pow(1, n + 62)", "unset"},
                  {"pow(0, -1)", "unset"}, {"min(4, n, 9)", "3"});
}

static void a_curve_is_straight_between_its_points_and_flat_beyond(void **state)
{
#define CURVE(v) "curve(" #v ", 0, 10, 4, 2, 5, 3)"
    ASSERT_VALUES({CURVE(-9), "10"}, {CURVE(0), "10"}, {CURVE(1), "8"}, {CURVE(4), "2"},
                  {CURVE(4.5), "2.5"}, {CURVE(99), "3"}, {CURVE(u), "unset"},
                  {"curve(1, 0, 0, n, 1, 2, 2)", "unset"});
}

static void places_do_arithmetic_and_each_operator_rounds(void **state)
{
    ASSERT_VALUES({"place(1.5, -2.5)", "(2,-3)"}, {"place(thing)", "(1,1)"},
                  {"x(here) * 10 + y(thing)", "41"}, {"here + place(1, 2)", "(5,8)"},
                  {"here - thing", "(3,5)"}, {"-here", "(-4,-6)"}, {"2 * thing", "(2,2)"},
                  {"here * 0.5", "(2,3)"}, {"thing / 2", "(1,1)"}, {"thing / 2 * 2", "(2,2)"},
                  {"here / 0", "unset"}, {"here + u", "unset"}, {"thing + n", "unset"},
                  {"n / thing", "unset"}, {"here * 1000", "(4000,6000)"}, {"here * 10000", "unset"},
                  {"place(32767, -32768)", "(32767,-32768)"}, {"place(32767.5, 0)", "unset"},
                  {"place(thing) == place(1, 1)", "true"});
}

static void groups_are_counted_summed_and_averaged(void **state)
{
    ASSERT_VALUES({"count(things)", "3"}, {"count(nobody)", "0"},
                  {"count(things, worth(it) > 0)", "1"}, {"sum(things, worth(it))", "3"},
                  {"mean(things, worth(it))", "1.5"}, {"sum(things, it)", "(9,7)"},
                  {"mean(things, it)", "(3,2)"}, {"sum(nobody, worth(it))", "0"},
                  {"mean(nobody, worth(it))", "unset"}, {"sum(nobody, it)", "unset"},
                  {"mean(nobody, it)", "unset"},
                  {"sum(things, count(things, x(it) > 1) * y(it))", "14"});
}

static void a_dot_reads_what_a_thing_shows(void **state)
{
    ASSERT_VALUES({"thing.worth", "5"}, {"thing.secret", "unset"}, {"u.worth", "unset"},
                  {"thing.next.next.worth", "-2"}, {"first(u, thing).worth", "5"},
                  {"sum(things, it.worth)", "3"});
}

static void a_mistake_is_told_with_its_place_and_its_cause(void **state)
{
    static const char *const cases[][2] = {
        {"if(n, 1)", "if takes 3 arguments, not 2"},
        {"first(n)", "first takes at least 2 arguments"},
        {"pow(2, 0.5)", "for a root, use sqrt"},
        {"pow(2, -65)", "from -64 to 64"},
        {"curve(n, 0, 1, 2)", "one of those is missing"},
        {"curve(n, 2, 1, 2, 5)", "must be above the one before it"},
        {"clamp(n, 0, word)", "clamp takes a number, not a text"},
        {"place(n)", "place takes two numbers, or one entity"},
        {"place(here, 1)", "place takes two numbers, or one entity"},
        {"x(n)", "x takes a place or an entity, not a number"},
        {"here + 1", "+ cannot join a place with a number"},
        {"here * here", "* cannot join a place with a place"},
        {"1 / here", "/ cannot join a number with a place"},
        {"here % 2", "% takes a number, not a place"},
        {"word + 1", "+ takes a number or a place, not a text"},
        {"count(things, it == here)", "place(a) gives an entity's place"},
        {"count(thigns)", "no group \"thigns\"; the groups are: things, nobody"},
        {"count(3)", "count takes the name of a group first"},
        {"count()", "count takes at least 1 argument"},
        {"sum(things)", "sum takes 2 arguments, not 1"},
        {"sum(things, word)", "sum takes a number or a place, not a text"},
        {"things > 1", "things is a group, not a value"},
        {"worth(it)", "\"it\" has a meaning only in count"},
        {"n.worth", "a dot takes an entity, not a number"},
        {"thing.", "missing after the dot"},
        {"flor(n)", "did you mean \"floor\""},
        {"count(things, count(things, count(things)))", "at most 2 deep"},
    };
    const Rig *rig = ask("1");
    for (int i = 0; i < BT_COUNT(cases); i++) {
        const char *errors = rig_errors(rig, tree_for(cases[i][0]));
        assert_contains(errors, cases[i][1]);
        assert_contains(errors, "tree.json:1:");
        assert_string_equal(strchr(errors, '\n'), "\n");
    }
}

static const char *reason_against(const char *condition)
{
    Rig *rig = toy_start(text_of("{`blackboard`: {`u`: null, `n`: 3}, `root`: {`type`: `check`, "
                                 "`name`: `ask`, `that`: `%s`}}",
                                 condition));
    assert_string_equal(rig_tick(rig), "F");
    return rig_why_node(rig, "ask");
}

static void a_reason_names_only_what_was_evaluated(void **state)
{
    assert_string_equal(reason_against("if(n > 5, u, n < 2)"),
                        "it failed, as n (3) was not > 5, and n (3) was not < 2");
    assert_string_equal(reason_against("first(u, n) > 5"),
                        "it failed, as first(u, n) (3) was not > 5");
    assert_string_equal(reason_against("count(things, u) > 0"),
                        "it failed, as count(things, u) (0) was not > 0");
    assert_string_equal(reason_against("clamp(n, 0, u) > 1"),
                        "it failed, as u was unset (no node of its tree sets it)");
}

static void past_a_million_terms_the_node_fails_and_says_so(void **state)
{
    Rig *rig = toy_start("{`root`: {`type`: `scripted`, `name`: `A`, `results`: `S`, `if`: `not "
                         "count(things, count(things, no))`}, `blackboard`: {`no`: false}}");
    for (int i = 0; i < 999; i++)
        toy_add(toy_of(rig), 0, 0, bt_unset());
    assert_string_equal(rig_tick(rig), "S A=S");
    toy_add(toy_of(rig), 0, 0, bt_unset());
    assert_string_equal(rig_tick(rig), "F");
    assert_contains(rig_why_node(rig, "A"), "limit of 1,000,000 terms");
    BtAgent untraced = rig->agent;
    untraced.trace = NULL;
    assert_int_equal(bt_tick(&untraced).status, BT_FAILURE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(if_and_first_choose_and_evaluate_no_more_than_they_need),
        cmocka_unit_test(the_numeric_functions_are_the_usual_ones),
        cmocka_unit_test(a_curve_is_straight_between_its_points_and_flat_beyond),
        cmocka_unit_test(places_do_arithmetic_and_each_operator_rounds),
        cmocka_unit_test(groups_are_counted_summed_and_averaged),
        cmocka_unit_test(a_dot_reads_what_a_thing_shows),
        cmocka_unit_test(a_mistake_is_told_with_its_place_and_its_cause),
        cmocka_unit_test(a_reason_names_only_what_was_evaluated),
        cmocka_unit_test(past_a_million_terms_the_node_fails_and_says_so),
    };
    return RUN_TESTS(tests);
}
