/* Expressions in fields, and the rule that new names break no host that was written for 0.1. */
#include "tests/support/testing.h"
#include "tests/support/toy.h"

/* --- Leaves as a host of release 0.1 would declare them */

typedef struct {
    BtKey target;
    int32_t cost;
    double off;
    const char *services;
} NoteArgs;

static const char *noted;

static BtStatus note(BtTick *tick, const void *raw)
{
    const NoteArgs *args = raw;
    noted = text_of("%s %d %g%s", keep(bt_value_text(&tick->agent, bt_read(tick, args->target))),
                    args->cost, args->off, args->services ? args->services : "");
    return bt_read(tick, args->target).kind == BT_UNSET ? bt_fail(tick, "{target?}") : BT_RUNNING;
}

static void note_halt(BtTick *tick, const void *raw)
{
    noted = text_of("halted at %d", ((const NoteArgs *)raw)->cost);
}

static const char *accept_any(const void *args)
{
    return NULL;
}

static BtValue seven(void *host, const BtValue *arguments, int count)
{
    return bt_number(7);
}

static const BtParam note_params[] = {
    BT_KEY(NoteArgs, target, .fallback = "self", .holds = BT_SOMEWHERE),
    BT_INTEGER(NoteArgs, cost, .fallback = "1", .min = 1, .max = 9),
    BT_REAL(NoteArgs, off, .max = 2),
    BT_STRING(NoteArgs, services),
    {0},
};

#define NOTE_TYPE(type_name, ...)                                                            \
    {                                                                                        \
        .name = (type_name), .tick = note, .halt = note_halt, .args_size = sizeof(NoteArgs), \
        .params = note_params, __VA_ARGS__                                                   \
    }

static const char *tree_of(const char *root)
{
    return text_of("{`blackboard`: {`n`: 2, `u`: null, `here`: [4, 6], `guard-post`: [7, 7], "
                   "`min`: 5, `it`: 40, `things`: 50, `thing`: null,"
                   "`thing.worth`: 60, `a`: 8, `b`: 1, `a-b`: 99, `out`: null}, `root`: %s}",
                   root);
}

static Rig *start(const char *root)
{
    static const BtNodeType types[] = {NOTE_TYPE("note"),
                                       NOTE_TYPE("checked", .verify = accept_any),
                                       NOTE_TYPE("roll"), NOTE_TYPE("planner")};
    static const BtFunction functions[] = {{"floor", .call = seven}, {"first", .call = seven}};
    static Toy toy;
    toy = (Toy){.self = {10, 10}};
    toy_add(&toy, 1, 1, bt_number(5));
    BtRegistry *registry = toy_registry();
    for (int i = 0; i < BT_COUNT(types); i++)
        assert_true(bt_registry_add_node(registry, &types[i]));
    for (int i = 0; i < BT_COUNT(functions); i++)
        assert_true(bt_registry_add_function(registry, &functions[i]));
    Rig *rig = rig_start_with(registry, tree_of(root));
    rig->agent.host = &toy;
    rig_set(rig, "thing", toy.things[0]);
    return rig;
}

static const char *notes(const char *root)
{
    rig_tick(start(root));
    return noted;
}

static const char *value_of(const char *expression)
{
    Rig *rig = start(text_of("{`type`: `set`, `key`: `out`, `value`: `%s`}", expression));
    rig_tick(rig);
    return rig_value(rig, "out");
}

/* --- A field takes an expression */

static void a_key_that_is_read_may_be_an_expression_and_is_asked_on_every_tick(void **state)
{
    Rig *rig = start("{`type`: `note`, `name`: `leaf`, `target`: `here * n`}");
    rig_tick(rig);
    assert_string_equal(noted, "(8,12) 1 0");
    assert_string_equal(rig_why(rig), "it chose \"leaf\" because here * n was (8,12)");
    rig_set(rig, "n", bt_unset());
    assert_string_equal(rig_tick(rig), "F");
    assert_string_equal(rig_why_node(rig, "leaf"),
                        "it failed, as n was unset (cleared from outside on turn 1)");
    assert_string_equal(notes("{`type`: `note`, `target`: [3, 4]}"), "(3,4) 1 0");
    assert_int_equal(bt_tree_key_count(start("{`type`: `note`, `target`: `-here`}")->tree), 14);
}

static void a_number_is_rounded_if_whole_and_held_to_its_range(void **state)
{
    assert_string_equal(notes("{`type`: `note`, `cost`: `n + 0.5`, `off`: `n / 8`}"),
                        "(10,10) 3 0.25");
    assert_string_equal(notes("{`type`: `note`, `cost`: `n * 50`, `off`: `n * 50`}"),
                        "(10,10) 9 2");
    assert_string_equal(notes("{`type`: `note`, `cost`: `-n`, `off`: `-n`}"), "(10,10) 1 0");
}

static void a_node_whose_number_is_unset_fails_says_why_and_is_tidied_up(void **state)
{
    Rig *rig = start("{`type`: `note`, `name`: `leaf`, `cost`: `n + 1`}");
    rig_tick(rig);
    bt_halt(&rig->agent);
    assert_string_equal(noted, "halted at 3");
    rig_tick(rig);
    rig_set(rig, "n", bt_unset());
    assert_string_equal(rig_tick(rig), "F");
    assert_string_equal(noted, "halted at 1");
    assert_string_equal(
        rig_why_node(rig, "leaf"),
        "it failed, as its \"cost\" had no number: n was unset (cleared from outside on turn 2)");
}

static void a_timeout_is_asked_as_it_starts_but_an_edited_constant_applies_at_once(void **state)
{
#define TIMEOUT(turns) \
    "{`type`: `timeout`, `name`: `clock`, `turns`: " turns ", `child`: " LEAF("A", "R") "}"
    Rig *rig = start(TIMEOUT("`n`"));
    rig_tick(rig);
    rig_set(rig, "n", bt_number(1));
    assert_string_equal(rig_tick(rig), "R A=R");
    assert_string_equal(rig_tick(rig), "F A=halted");
    assert_string_equal(rig_why_node(rig, "clock"), "it failed, as its limit of 2 turns is up");
    assert_string_equal(rig_tick(rig), "R A=R");
    assert_string_equal(rig_tick(rig), "F A=halted");

    rig = start(TIMEOUT("9"));
    rig_tick(rig);
    rig_reload(rig, tree_of(TIMEOUT("1")));
    assert_string_equal(rig_tick(rig), "F A=halted");
}

static void a_cooldown_is_asked_as_its_rest_begins_and_takes_0_if_unset(void **state)
{
    Rig *rig = start("{`type`: `cooldown`, `turns`: `n - 1`, `child`: {`type`: `set`, `key`: `n`, "
                     "`value`: `n + 1`}}");
    const char *story = "";
    for (int turn = 0; turn < 8; turn++)
        story = text_of("%s%s", story, rig_tick(rig));
    assert_string_equal(story, "SFFSFFFS");

    rig = start("{`type`: `cooldown`, `turns`: `u`, `child`: " LEAF("A", "S") "}");
    assert_string_equal(rig_tick(rig), "S A=S");
    assert_string_equal(rig_tick(rig), "S A=S");
}

static void what_must_be_a_key_or_a_constant_says_so(void **state)
{
    static const char *const cases[][2] = {
        {"{`type`: `set`, `key`: `if(n, a, b)`, `value`: 1}", "not an expression"},
        {"{`type`: `limit`, `runs`: `n`, `child`: {`type`: `note`}}",
         "\"runs\" must be a plain number"},
        {"{`type`: `checked`, `cost`: `n`}", "checked reads it once, at load"},
        {"{`type`: `note`, `cost`: 10}", "must be at most 9"},
        {"{`type`: `note`, `cost`: `10`}", "must be at most 9"},
        {"{`type`: `note`, `cost`: `here`}", "\"cost\" needs a number, but this is a place"},
        {"{`type`: `note`, `target`: `n + 1`}",
         "\"target\" needs a place or an entity, but this is a number"},
        {"{`type`: `note`, `target`: `her`}", "did you mean \"here\""},
    };
    const Rig *rig = start("{`type`: `note`}");
    for (int i = 0; i < BT_COUNT(cases); i++)
        assert_contains(rig_errors(rig, tree_of(cases[i][0])), cases[i][1]);
}

/* --- New names break nobody */

static void a_hosts_node_function_or_field_hides_a_later_one_of_the_engines(void **state)
{
    assert_string_equal(notes("{`type`: `roll`, `cost`: 4}"), "(10,10) 4 0");
    assert_string_equal(notes("{`type`: `planner`, `off`: 1, `services`: `!`}"), "(10,10) 1 1!");
    assert_string_equal(value_of("floor() + first()"), "14");

    // But not one that 0.1 had, or one of its own.
    BtRegistry *registry = start("{`type`: `note`}")->registry;
    assert_false(bt_registry_add_node(registry, &(BtNodeType)NOTE_TYPE("roll")));
    static const BtNodeType scripted = NOTE_TYPE("scripted");
    static const BtFunction absolute = {"abs", .call = seven};
    assert_true(bt_registry_add_node(registry, &scripted));
    assert_true(bt_registry_add_function(registry, &absolute));
    assert_false(bt_registry_add_function(registry, &(BtFunction){"abs", .call = seven}));
}

static void a_hosts_field_stays_its_own_under_a_planner(void **state)
{
    static const BtNodeType type = NOTE_TYPE("note");
    BtRegistry *registry = bt_registry_create();
    bt_registry_add_node(registry, &type);
    Rig *rig = rig_start_with(
        registry,
        "{`blackboard`: {`self`: [1, 2]}, `root`: {`type`: `planner`, `goal`: `f`, `facts`: {`f`: "
        "false}, `children`: [{`type`: `note`, `cost`: 5, `gives`: `f`}]}}");
    rig_tick(rig);
    assert_string_equal(noted, "(1,2) 5 0");
    assert_contains(rig_why(rig), "at a cost of 1");
}

static void a_key_may_share_a_functions_name_or_hide_a_hosts_key(void **state)
{
    assert_string_equal(value_of("min(min, 9)"), "5");
    Rig *rig =
        toy_start("{`blackboard`: {`self`: 3}, `root`: {`type`: `check`, `that`: `self == 3`}}");
    assert_string_equal(rig_tick(rig), "S");
}

static void a_whole_text_is_tried_as_a_key_before_it_is_parsed_or_split(void **state)
{
    assert_string_equal(notes("{`type`: `note`, `target`: `guard-post`}"), "(7,7) 1 0");
    assert_string_equal(value_of("guard-post"), "(7,7)");
    assert_string_equal(value_of("a - b"), "7");
    assert_string_equal(value_of("thing.worth + 1"), "61");
    assert_string_equal(value_of("(thing).worth"), "5");

    scratch_json("part.json",
                 "{`params`: {`foe`: null, `foe.next`: 30, `all`: `things`}, `root`: {`type`: "
                 "`set`, `key`: `out`, `value`: `$foe.worth + $foe.next + count($all)`}}");
    Rig *rig = start("{`type`: `subtree`, `file`: `part.json`, `with`: {`foe`: `thing`}}");
    rig_tick(rig);
    assert_string_equal(rig_value(rig, "out"), "36");
}

static void inside_a_loop_the_bound_name_and_the_groups_name_win_over_keys(void **state)
{
    assert_string_equal(value_of("it + things + sum(things, worth(it))"), "95");
    Rig *rig = start(
        "{`type`: `pick`, `from`: `things`, `as`: `n`, `score`: `worth(n) + it`, `into`: `out`}");
    rig_tick(rig);
    assert_int_equal(bt_candidate(&rig->agent, 0, 0).score, 45);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_that_is_read_may_be_an_expression_and_is_asked_on_every_tick),
        cmocka_unit_test(a_number_is_rounded_if_whole_and_held_to_its_range),
        cmocka_unit_test(a_node_whose_number_is_unset_fails_says_why_and_is_tidied_up),
        cmocka_unit_test(a_timeout_is_asked_as_it_starts_but_an_edited_constant_applies_at_once),
        cmocka_unit_test(a_cooldown_is_asked_as_its_rest_begins_and_takes_0_if_unset),
        cmocka_unit_test(what_must_be_a_key_or_a_constant_says_so),
        cmocka_unit_test(a_hosts_node_function_or_field_hides_a_later_one_of_the_engines),
        cmocka_unit_test(a_hosts_field_stays_its_own_under_a_planner),
        cmocka_unit_test(a_key_may_share_a_functions_name_or_hide_a_hosts_key),
        cmocka_unit_test(a_whole_text_is_tried_as_a_key_before_it_is_parsed_or_split),
        cmocka_unit_test(inside_a_loop_the_bound_name_and_the_groups_name_win_over_keys),
    };
    return RUN_TESTS(tests);
}
