/* What a host's leaves and keys can count on. */
#include "tests/support/rig.h"
#include "tests/support/testing.h"

#include <stdio.h>

static BtText calls;
static double heat;
static int heat_reads;

static void note_call(const BtTick *tick, const char *hook)
{
    bt_text_format(&calls, "%s %s, ", hook, bt_node_label(tick->agent.tree, bt_current_node(tick)));
}

static BtStatus run_on(BtTick *tick, const void *args)
{
    return BT_RUNNING;
}

static void start_motor(BtTick *tick, const void *args)
{
    note_call(tick, "start");
}

static void stop_motor(BtTick *tick, const void *args)
{
    note_call(tick, "halt");
}

static BtStatus grumble(BtTick *tick, const void *args)
{
    static char reason[2000];
    snprintf(reason, sizeof reason, "%*d is too {hot}", (int)heat, tick->agent.turn);
    const BtStatus status = bt_fail(tick, reason);
    memset(reason, 'x', sizeof reason - 1);
    return status;
}

static BtBelief read_heat(void *host, int id)
{
    heat_reads++;
    return (BtBelief){.value = bt_number(heat)};
}

static BtRegistry *host_registry(void)
{
    static const BtNodeType drive = {
        .name = "drive", .tick = run_on, .start = start_motor, .halt = stop_motor};
    static const BtNodeType complain = {.name = "complain", .tick = grumble};
    static const BtHostKey key = {
        .name = "heat", .when_unset = "it felt nothing", .read = read_heat};
    BtRegistry *registry = bt_registry_create();
    assert_true(bt_registry_add_node(registry, &drive) &&
                bt_registry_add_node(registry, &complain) && bt_registry_add_key(registry, &key));
    return registry;
}

static Rig *host_start(const char *root)
{
    heat = 0;
    return rig_start_with(host_registry(), text_of("{`root`: %s}", root));
}

static const char *calls_in_tick(Rig *rig)
{
    rig_tick(rig);
    return keep(bt_text_take(&calls));
}

static void a_leaf_starts_once_and_after_the_halt_of_the_one_that_it_interrupts(void **state)
{
    Rig *rig = host_start("{`type`: `selector`, `children`: ["
                          "{`type`: `drive`, `name`: `flee`, `while`: `heat > 5`}, {`type`: "
                          "`drive`, `name`: `roam`}]}");
    assert_string_equal(calls_in_tick(rig), "start roam, ");
    assert_string_equal(calls_in_tick(rig), "");
    heat = 9;
    assert_string_equal(calls_in_tick(rig), "halt roam, start flee, ");
    heat = 0;
    assert_string_equal(calls_in_tick(rig), "halt flee, start roam, ");
}

static void a_leaf_that_is_halted_in_its_first_tick_is_started_first(void **state)
{
    Rig *rig =
        host_start("{`type`: `parallel`, `children`: [{`type`: `drive`}, {`type`: `complain`}]}");
    assert_string_equal(calls_in_tick(rig), "start drive, halt drive, ");
}

static void a_reason_for_failing_may_be_any_text(void **state)
{
    Rig *rig = host_start("{`type`: `selector`, `children`: [{`type`: `complain`}, "
                          "{`type`: `complain`, `name`: `first`, `if`: `heat == 0`}]}");
    const size_t size = bt_trace_size(rig->agent.trace);
    for (int i = 0; i < 200; i++) {
        rig_tick(rig);
        const char *reason = text_of("%d is too {hot}", rig->agent.turn);
        assert_contains(rig_why_node(rig, "complain"), reason);
        assert_contains(rig_why_node(rig, "first"), reason);
    }
    assert_int_equal(bt_trace_size(rig->agent.trace), size);
    heat = 1500;
    rig_tick(rig);
    assert_contains(rig_why_node(rig, "complain"), text_of("%1500d is", rig->agent.turn));
}

static void a_copied_trace_is_explained_by_the_values_of_its_own_time(void **state)
{
    Rig *rig = host_start("{`type`: `drive`, `if`: `heat < 5`}");
    calls_in_tick(rig);
    heat = 7;
    calls_in_tick(rig);
    BtAgent copy = rig->agent;
    copy.trace = bt_trace_copy(rig->agent.trace);
    heat = 99;
    assert_contains(keep(bt_explain_tick(&copy)), "heat is now 7");
    bt_trace_destroy(copy.trace);
}

static void a_traced_tick_reads_no_key_that_the_tree_does_not_use(void **state)
{
    Rig *rig = host_start("{`type`: `drive`}");
    heat_reads = 0;
    calls_in_tick(rig);
    calls_in_tick(rig);
    assert_int_equal(heat_reads, 0);
}

static void a_file_with_no_root_has_no_nodes(void **state)
{
    BtRegistry *registry = host_registry();
    BtDiagnostics *problems = bt_diagnostics_create();
    const BtLoadOptions options = {.host_fields = (const char *const[]){"door", NULL}};
    BtTree *tree =
        bt_tree_load_with(registry, scratch_json("door.json", "{`door`: {}}"), &options, problems);
    assert_int_equal(bt_tree_node_count(tree), 0);
    const BtAgent agent = {tree, (BtMind *)keep((char *)bt_mind_create(tree, 1)), .turn = 1};
    assert_int_equal(bt_tick(&agent).status, BT_FAILURE);
    assert_string_equal(keep(bt_explain_tick(&agent)), "it has no tree");

    BtAgent traced = agent;
    traced.trace = bt_trace_create(tree);
    bt_tick(&traced);
    int record_count = 0;
    bt_trace_records(traced.trace, &record_count);
    assert_int_equal(record_count, 0);
    assert_int_equal(bt_trace_decider(traced.trace), BT_NO_NODE);
    bt_trace_destroy(traced.trace);

    const char *user =
        scratch_json("user.json", "{`root`: {`type`: `subtree`, `file`: `door.json`}}");
    assert_null(bt_tree_load_with(registry, user, &options, problems));
    assert_contains(bt_diagnostics_get(problems, 0)->text, "door.json has no \"root\"");
    bt_tree_destroy(tree);
    bt_diagnostics_destroy(problems);
    bt_registry_destroy(registry);
}

static void the_words_for_an_unset_key_survive_a_file_of_nodes(void **state)
{
    const char *vocabulary =
        keep(bt_vocabulary_to_json(host_start("{`type`: `drive`}")->registry, NULL));
    assert_contains(vocabulary, "it felt nothing");
    const Ran ran = RUN("check", "--nodes", write_file(scratch_path("nodes.json"), vocabulary),
                        scratch_json("drive.json", "{`root`: {`type`: `drive`}}"));
    assert_int_equal(ran.status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_leaf_starts_once_and_after_the_halt_of_the_one_that_it_interrupts),
        cmocka_unit_test(a_leaf_that_is_halted_in_its_first_tick_is_started_first),
        cmocka_unit_test(a_reason_for_failing_may_be_any_text),
        cmocka_unit_test(a_copied_trace_is_explained_by_the_values_of_its_own_time),
        cmocka_unit_test(a_traced_tick_reads_no_key_that_the_tree_does_not_use),
        cmocka_unit_test(a_file_with_no_root_has_no_nodes),
        cmocka_unit_test(the_words_for_an_unset_key_survive_a_file_of_nodes),
    };
    return RUN_TESTS(tests);
}
