/* A saved mind comes back as it was, whatever the host put in it. */
#include "ai/base/memory.h"
#include "tests/support/rig.h"
#include "tests/support/testing.h"

#include <locale.h>

static BtStatus count_up(BtTick *tick, const void *args)
{
    int32_t *words = bt_state(tick);
    for (int word = 0; word < 6; word++)
        words[word] += word + 2;
    return BT_RUNNING;
}

static void assert_round_trip(BtRegistry *registry, const BtAgent *agent)
{
    BtAgent loaded = {agent->tree, (BtMind *)keep((char *)bt_mind_create(agent->tree, 9))};
    BtDiagnostics *problems = bt_diagnostics_create();
    if (!bt_mind_load(registry, &loaded, keep(bt_mind_save(agent)), problems))
        fail_msg("%s", bt_diagnostics_get(problems, 0)->text);
    bt_diagnostics_destroy(problems);
    assert_int_equal(bt_mind_hash(&loaded), bt_mind_hash(agent));
}

static void a_state_word_may_have_any_name(void **state)
{
    static const BtStateField words[] = {{"waiting"}, {"active"}, {"node"}, {"Node"},
                                         {"type"},    {"state"},  {0}};
    static const BtNodeType counter = {.name = "counter", .tick = count_up, .state = words};
    BtRegistry *registry = bt_registry_create();
    assert_true(bt_registry_add_node(registry, &counter));
    BtDiagnostics *problems = bt_diagnostics_create();
    BtTree *tree =
        bt_tree_parse(registry, "tree", requote("{`root`: {`type`: `counter`}}"), problems);
    const BtAgent agent = {tree, bt_mind_create(tree, 1)};
    assert_round_trip(registry, &agent);
    bt_tick(&agent);
    assert_round_trip(registry, &agent);
    free(agent.mind);
    bt_tree_destroy(tree);
    bt_diagnostics_destroy(problems);
    bt_registry_destroy(registry);
}

static void any_value_comes_back(void **state)
{
    Rig *rig = rig_start("{`blackboard`: {`k`: null}, `root`: " LEAF("A", "S") "}");
    const BtPlace corner = {INT16_MIN, INT16_MAX};
    const BtValue values[] = {
        bt_place(corner),
        bt_entity(UINT32_MAX, corner, 4),
        bt_registry_route(rig->registry, &corner, 1),
        bt_registry_route(rig->registry, NULL, 0),
        bt_registry_text(rig->registry, "caf\xe9 \x01"),
        bt_registry_text(rig->registry, "12"),
        bt_number(0.1 + 0.2),
        bt_boolean(false),
    };
    for (int i = 0; i < BT_COUNT(values); i++) {
        rig_set(rig, "k", values[i]);
        assert_round_trip(rig->registry, &rig->agent);
    }
}

static void load_and_reload(Rig *rig, const char *saved, const char *tree)
{
    BtDiagnostics *problems = bt_diagnostics_create();
    assert_true(bt_mind_load(rig->registry, &rig->agent, saved, problems));
    bt_diagnostics_destroy(problems);
    rig_reload(rig, tree);
}

static void a_cleared_key_stays_unset_through_a_load_and_a_reload(void **state)
{
    const char *tree =
        "{`blackboard`: {`fresh`: true, `late`: null, `idle`: null}, `root`: {`type`: "
        "`sequence`, `children`: [{`type`: `clear`, `key`: `fresh`}, {`type`: `clear`, `key`: "
        "`late`}]}}";
    Rig *rig = rig_start(tree);
    rig_tick(rig);
    load_and_reload(rig, keep(bt_mind_save(&rig->agent)),
                    replaced(replaced(tree, "null", "1"), "null", "2"));
    assert_int_equal(rig_get(rig, "fresh").kind, BT_UNSET);
    assert_int_equal(rig_get(rig, "late").kind, BT_UNSET);
    assert_true(bt_value_same(rig_get(rig, "idle"), bt_number(2)));

    tree = read_file("tests/releases/0.1/minds/tree.json");
    rig = rig_start(tree);
    load_and_reload(rig, read_file("tests/releases/0.1/minds/tick-3.json"), tree);
    assert_int_equal(rig_get(rig, "fresh").kind, BT_UNSET);
}

/* Built here, since no machine need have one. Its decimal point takes two bytes, as Pashto's does,
 * or is a comma. */
static void use_locale_with_point(const char *name, const char *point)
{
    BtText charmap = {0};
    bt_text_add(
        &charmap,
        "<code_set_name> UTF-8\n<escape_char> /\n<mb_cur_min> 1\n<mb_cur_max> 6\nCHARMAP\n");
    for (int code = 0; code < 128; code++)
        bt_text_format(&charmap, "<U%04X> /x%02x\n", code, code);
    bt_text_add(&charmap, "<U066B> /xd9/xab\nEND CHARMAP\n");
    const char *source = text_of(
        "LC_NUMERIC\ndecimal_point \"<%s>\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n",
        point);
    RUN_OTHER("localedef", "-c", "-f",
              write_file(scratch_path("charmap"), keep(bt_text_take(&charmap))), "-i",
              write_file(scratch_path("source"), source), scratch_path(name));
    setenv("LOCPATH", scratch_path(""), 1);
    if (!setlocale(LC_NUMERIC, name))
        skip();
    assert_string_not_equal(localeconv()->decimal_point, ".");
}

static void the_hosts_locale_changes_nothing(void **state)
{
    static const char *const points[][2] = {{"comma", "U002C"}, {"wide", "U066B"}};
    for (int i = 0; i < BT_COUNT(points); i++) {
        use_locale_with_point(points[i][0], points[i][1]);
        Rig *rig = rig_start("{`blackboard`: {`zeal`: 0.75}, `root`: {`type`: `chance`, `percent`: "
                             "`99.5`, `if`: `min(zeal, 1.5) > 0.9`}}");
        rig_tick(rig);
        assert_contains(keep(bt_explain_tick(&rig->agent)), "min(zeal, 1.5) (0.75) was not > 0.9");
        assert_contains(keep(bt_mind_save(&rig->agent)), ":0.75,");
        assert_round_trip(rig->registry, &rig->agent);
        setlocale(LC_NUMERIC, "C");
    }
}

static bool compiles(const char *member, const char *macro)
{
    const char *source = text_of("#include <bestiary/tools.h>\ntypedef struct { %s; } Args;\n"
                                 "const BtParam param = %s(Args, n, .doc = \"\");\n",
                                 member, macro);
    return RUN_OTHER("cc", "-std=c11", "-pedantic", "-Werror", "-fsyntax-only", "-Iai/include",
                     write_file(scratch_path("host.c"), source))
               .status == 0;
}

static void a_member_that_cannot_hold_its_field_does_not_compile(void **state)
{
    assert_true(compiles("double n", "BT_REAL"));
    assert_true(compiles("unsigned n", "BT_INTEGER"));
    assert_false(compiles("float n", "BT_REAL"));
    assert_false(compiles("int64_t n", "BT_REAL"));
    assert_false(compiles("float n", "BT_INTEGER"));
    assert_false(compiles("uint8_t n", "BT_CHOICE"));
}

static void a_stored_trace_keeps_the_number_in_a_remark(void **state)
{
    Rig *rig = rig_start(
        "{`root`: {`type`: `cooldown`, `name`: `rest`, `turns`: 7, `child`: " LEAF("A", "S") "}}");
    rig_tick(rig);
    rig_tick(rig);
    BtDiagnostics *problems = bt_diagnostics_create();
    BtDocument *stored =
        bt_document_parse_stored("trace", keep(bt_trace_to_json(rig->agent.trace)), problems);
    bt_trace_destroy(rig->agent.trace);
    rig->agent.trace = bt_trace_create(rig->tree);
    bt_trace_from_json(&(BtReader){rig->registry, problems, BT_STORE_VERSION}, rig->agent.trace,
                       bt_document_root(stored));
    assert_contains(rig_why_node(rig, "rest"), "cooling down until turn 9");
    bt_document_destroy(stored);
    bt_diagnostics_destroy(problems);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_state_word_may_have_any_name),
        cmocka_unit_test(any_value_comes_back),
        cmocka_unit_test(a_cleared_key_stays_unset_through_a_load_and_a_reload),
        cmocka_unit_test(the_hosts_locale_changes_nothing),
        cmocka_unit_test(a_member_that_cannot_hold_its_field_does_not_compile),
        cmocka_unit_test(a_stored_trace_keeps_the_number_in_a_remark),
    };
    return RUN_TESTS(tests);
}
