/* Expressions, subtrees, errors and limits. */
#include "ai/base/memory.h"
#include "ai/explain/describe.h"
#include "tests/support/rig.h"
#include "tests/support/testing.h"

#define BOARD \
    "`blackboard`: {`out`: null, `n`: 3, `u`: null, `word`: `sit`, `here`: [1, 2], `größe`: `2`}"

static const char *tree_setting(const char *expression)
{
    return text_of("{" BOARD ", `root`: {`type`: `set`, `key`: `out`, `value`: `%s`}}", expression);
}

static void expressions_give_their_values(void **state)
{
    static const char *const cases[][2] = {
        {"1 + 2 * 3", "7"},
        {"(1 + 2) * 3", "9"},
        {"7 - 2 - 1", "4"},
        {"-n % 2", "-1"},
        {"7 / 2", "3.5"},
        {".5 + 1e1", "10.5"},
        {"1 / 0", "unset"},
        {"1 % 0", "unset"},
        {"1e308 * 10", "unset"},
        {"u + 1", "unset"},
        {"min(4, n, 5)", "3"},
        {"MAX(n, abs(-9))", "9"},
        {"age(n)", "1"},
        {"age(u)", "unset"},
        {"not n > 5", "true"},
        {"!u && n || false", "true"},
        {"true or false and false", "true"},
        {"u == u", "false"},
        {"word == 'sit'", "true"},
        {"word != 'Sit'", "true"},
        {"here", "(1,2)"},
        {"here == here", "true"},
        {"größe >= 2", "true"},
        {"n <= 2 OR 0", "false"},
        {"'a b'", "'a b'"},
    };
    for (int i = 0; i < BT_COUNT(cases); i++) {
        Rig *rig = rig_start(tree_setting(cases[i][0]));
        rig_tick(rig);
        BtText value = {0};
        bt_text_format(&value, "%s: ", cases[i][0]);
        bt_describe_value(&value, &rig->agent, rig_get(rig, "out"));
        assert_string_equal(keep(bt_text_take(&value)),
                            text_of("%s: %s", cases[i][0], cases[i][1]));
    }
}

static void wrong_expressions_name_their_cause(void **state)
{
    static const char *const cases[][2] = {
        {"", "ends where a value"},
        {"n +", "ends where a value"},
        {"(n", "closing bracket"},
        {"n)", "closes nothing"},
        {"n n", "operator"},
        {"1 < n < 5", "do not chain"},
        {"n > 0,5", "a point"},
        {"n =< 2", "<="},
        {"n & 1", "\"and\""},
        {"word == 3", "compares a text with a number"},
        {"word + 1", "+ takes a number"},
        {"word < 'z'", "< takes a number"},
        {"word == sit", "no key \"sit\""},
        {"word == ‘sit’", "curly"},
        {"'sit", "closing quote"},
        {"mni(1, 2)", "did you mean \"min\""},
        {"abs(1, 2)", "takes 1 argument,"},
        {"age(1)", "name of a key"},
        {"3x", "not a number"},
        {"$foe", "no parameter"},
    };
    for (int i = 0; i < BT_COUNT(cases); i++)
        assert_contains(load_errors(tree_setting(cases[i][0])), cases[i][1]);
}

static void wrong_files_name_their_cause(void **state)
{
    static const char *const cases[][2] = {
        {"[]", "must be an object"},
        {"{}", "needs \"root\""},
        {"{`type`: `sequence`}", "in \"root\""},
        {"{`root`: {}}", "needs \"type\""},
        {"{`root`: {`type`: `sequence`, `children`: []}}", "at least one"},
        {"{`root`: {`type`: `invert`}}", "needs a \"child\""},
        {"{`root`: {`type`: `check`, `that`: 1, `child`: {}}}", "no child"},
        {"{`root`: {`type`: `chance`, `percent`: 101}}", "at most 100"},
        {"{`root`: {`type`: `chance`, `percent`: 1e999}}", "too large"},
        {"{`root`: {`type`: `chance`, `percent`: 5, `Percent`: 6}}", "duplicate"},
        {"{`root`: " LEAF("A", "SX") "}", "S, F and R"},
        {"{`about`: `C:\\users`}", "backslash"},
        {"{`about`: `a\\u0000`}", "\\u0000"},
        {"{`about`: `\\ud800`}", "half of a character"},
        {"{`about`: `caf\xe9`}", "UTF-8"},
        {"{`about`: `a\nb`}", "closing quote"},
        {"{/* x", "never closed"},
        {"{`root`: [}", "does not close"},
        {"{root: 1}", "double quotes"},
        {"{`root` 1}", "colon"},
        {"{`root`: True}", "lower case"},
        {"{# x\n}", "//"},
        {"{`blackboard`: {`p`: [1.5, 2]}, `root`: " LEAF("A", "S") "}", "two whole numbers"},
        {"{`root`: {`type`: `state_machine`, `transitions`: [{`to`: `Idel`}], `children`: [" LEAF(
             "Idle", "S") "]}}",
         "did you mean \"Idle\""},
        {"{`root`: {`type`: `state_machine`, `children`: [" LEAF("A", "S") "," LEAF("A", "S") "]}}",
         "duplicate state"},
        {"{`root`: {`type`: `subtree`, `file`: `absent.json`}}", "no such file"},
        {"{`root`: {`type`: `a\\u001b[2J`}}", "\"a\\x1b[2J\""},
    };
    for (int i = 0; i < BT_COUNT(cases); i++)
        assert_contains(load_errors(cases[i][0]), cases[i][1]);
}

static void one_load_reports_every_error_at_its_token(void **state)
{
    const char *errors =
        load_errors("{`blackboard`: {`anger`: 0}, `root`: {`type`: `selector`, `children`: [\r\n"
                    "  {`name`: `größe`, `type`: `chekc`},\r"
                    "  {`type`: `check`, `that`: `1 < \\u0032 and angr`}]}}");
    assert_contains(errors,
                    "tree.json:2:29: error: no node type \"chekc\"; did you mean \"check\"?\n");
    assert_contains(errors, "tree.json:3:45: error: no key \"angr\"; did you mean \"anger\"?\n");
}

static void a_subtree_takes_parameters_and_has_its_own_state(void **state)
{
    scratch_json(
        "lib/once.json",
        "{`params`: {`who`: null, `runs`: 1, `sum`: 0}, `blackboard`: {`n`: 9, `m`: `$runs`},"
        " `root`: {`type`: `limit`, `runs`: `$runs`, `if`: `$sum * 2 == 4 or not $sum`, `child`: "
        "{`type`: `scripted`, `name`: `$who`, `results`: `S`}}}");
    scratch_json("lib/relay.json", "{`params`: {`name`: null}, `root`: {`type`: `subtree`, `file`: "
                                   "`./once.json`, `with`: {`who`: `$name`}}}");
    Rig *rig = rig_start("{`blackboard`: {`n`: 1}, `root`: {`type`: `selector`, `children`: ["
                         "{`type`: `subtree`, `file`: `lib/relay.json`, `with`: {`name`: `A`}},"
                         "{`type`: `subtree`, `file`: `lib\\\\once.json`, `with`: {`who`: `B`, "
                         "`runs`: 2, `sum`: `n + 1`}}]}}");
    assert_true(bt_value_same(rig_get(rig, "n"), bt_number(1)));
    assert_true(bt_value_same(rig_get(rig, "m"), bt_number(2)));
    assert_string_equal(rig_tick(rig), "S A=S");
    assert_string_equal(rig_tick(rig), "S B=S");
    assert_string_equal(rig_tick(rig), "S B=S");
    assert_string_equal(rig_tick(rig), "F");
    assert_contains(load_errors("{`root`: {`type`: `subtree`, `file`: `lib/once.json`}}"),
                    "needs the parameter \"who\"");
    assert_contains(load_errors("{`root`: {`type`: `subtree`, `file`: `lib/once.json`, `with`: "
                                "{`who`: `A`, `run`: 1}}}"),
                    "did you mean \"runs\"");
}

static const char *nested(int depth)
{
    return text_of("{`root`: %s" LEAF("A", "S") "%s}",
                   repeated("{`type`: `sequence`, `children`: [", depth - 1),
                   repeated("]}", depth - 1));
}

static const char *wide(int nodes)
{
    return text_of("{`root`: {`type`: `selector`, `children`: [%s]}}",
                   repeated("{`type`: `check`, `that`: 1},", nodes - 1));
}

static const char *bracketed(int levels)
{
    return tree_setting(text_of("%s1%s", repeated("(", levels), repeated(")", levels)));
}

static void each_limit_is_named_just_past_it(void **state)
{
    assert_string_equal(load_errors(nested(200)), "");
    assert_contains(load_errors(nested(201)), "200 nodes deep");
    assert_contains(load_errors(nested(5000)), "200 nodes deep");
    assert_string_equal(load_errors(wide(20000)), "");
    assert_contains(load_errors(wide(20001)), "20,000 nodes");
    assert_string_equal(load_errors(bracketed(100)), "");
    assert_contains(load_errors(bracketed(101)), "100 levels");
    assert_contains(load_errors(tree_setting(text_of("%s1", repeated("-", 50000)))), "100 levels");
    assert_string_equal(load_errors(tree_setting(text_of("%s1", repeated("1+", 1000)))), "");
    assert_contains(load_errors(tree_setting(text_of("%s1", repeated("1+", 1001)))),
                    "1000 operators");
    assert_contains(load_errors(text_of("{%s}", repeated(" ", 2 * 1024 * 1024))), "2 MiB");
}

static void a_bomb_of_subtrees_or_parameters_is_refused(void **state)
{
    scratch_json("wide40.json", "{`root`: " LEAF("A", "S") "}");
    scratch_json("long40.json", "{`params`: {`x`: 1}, `root`: {`type`: `check`, `that`: `$x`}}");
    for (int i = 0; i < 40; i++) {
        const char *use = text_of("{`type`: `subtree`, `file`: `wide%d.json`}", i + 1);
        scratch_json(text_of("wide%d.json", i),
                     text_of("{`root`: {`type`: `sequence`, `children`: [%s, %s]}}", use, use));
        scratch_json(text_of("long%d.json", i),
                     text_of("{`params`: {`x`: 1}, `root`: {`type`: `subtree`, `file`: "
                             "`long%d.json`, `with`: {`x`: `$x + $x`}}}",
                             i + 1));
    }
    assert_contains(load_errors("{`root`: {`type`: `subtree`, `file`: `wide0.json`}}"),
                    "20,000 nodes");
    assert_contains(load_errors("{`root`: {`type`: `subtree`, `file`: `long0.json`}}"),
                    "200000 terms");
}

static void a_shared_key_may_hold_another_kind_than_its_first_value(void **state)
{
#define COMPARING(key) \
    "{`blackboard`: {`" key "`: 0}, `root`: {`type`: `check`, `that`: `" key " == 'north'`}}"
    assert_contains(load_errors(COMPARING("way")), "compares a number with a text");
    assert_string_equal(load_errors(COMPARING("pack.way")), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_give_their_values),
        cmocka_unit_test(wrong_expressions_name_their_cause),
        cmocka_unit_test(wrong_files_name_their_cause),
        cmocka_unit_test(one_load_reports_every_error_at_its_token),
        cmocka_unit_test(a_subtree_takes_parameters_and_has_its_own_state),
        cmocka_unit_test(each_limit_is_named_just_past_it),
        cmocka_unit_test(a_bomb_of_subtrees_or_parameters_is_refused),
        cmocka_unit_test(a_shared_key_may_hold_another_kind_than_its_first_value),
    };
    return RUN_TESTS(tests);
}
