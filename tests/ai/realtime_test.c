/* What a host with frames, a debug view and an allocator of its own needs. */
#include "tests/support/rig.h"
#include "tests/support/testing.h"
#include <bestiary/tools.h>

/* One motor, which the leaves share. */
typedef struct {
    BtNodeId owner;
    const char *clip;
} Motor;

static BtStatus play(BtTick *tick, BT_UNUSED const void *args)
{
    *(Motor *)tick->agent.host = (Motor){bt_current_node(tick), bt_type_context(tick)};
    return BT_RUNNING;
}

/* As docs/embedding.md has it. */
static void stop(BtTick *tick, BT_UNUSED const void *args)
{
    Motor *motor = tick->agent.host;
    if (motor->owner == bt_current_node(tick))
        *motor = (Motor){BT_NO_NODE, .clip = "idle"};
}

static const BtNodeType leaves[] = {
    {.name = "walk", .tick = play, .halt = stop, .context = "walking"},
    {.name = "duck", .tick = play, .halt = stop, .context = "ducking"},
};

typedef struct {
    BtRegistry *registry;
    BtTree *tree;
    Motor motor;
    BtAgent agent;
} Host;

static void host_open(Host *host)
{
    *host = (Host){.registry = bt_registry_create()};
    assert_true(bt_registry_add_node(host->registry, &leaves[0]) &&
                bt_registry_add_node(host->registry, &leaves[1]));
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    host->tree = bt_tree_parse(
        host->registry, "t.json",
        "{\"blackboard\": {\"fire\": null}, \"root\": {\"type\": \"selector\", \"children\": ["
        "{\"type\": \"timeout\", \"turns\": 500, \"if\": \"age(fire) < 20\", \"child\": {\"type\": "
        "\"duck\"}}, {\"type\": \"walk\"}]}}",
        diagnostics);
    assert_non_null(host->tree);
    bt_tree_check(host->tree, diagnostics);
    assert_int_equal(bt_diagnostics_count(diagnostics), 0);
    bt_diagnostics_destroy(diagnostics);
    host->agent = (BtAgent){host->tree, bt_mind_create(host->tree, 1), &host->motor,
                            bt_trace_create(host->tree), .turn = 1};
}

static void host_close(Host *host)
{
    bt_free(host->agent.mind);
    bt_trace_destroy(host->agent.trace);
    bt_tree_destroy(host->tree);
    bt_registry_destroy(host->registry);
}

static void come_under_fire(Host *host)
{
    bt_board_set(&host->agent, bt_tree_find_key(host->tree, "fire"), bt_boolean(true));
    bt_tick(&host->agent);
}

static void time_may_be_in_milliseconds_and_a_late_halt_spoils_nothing(void **state)
{
    Host host;
    host_open(&host);
    bt_tick(&host.agent);
    assert_string_equal(host.motor.clip, "walking");
    host.agent.turn = 1000;
    come_under_fire(&host);
    while (strcmp(host.motor.clip, "ducking") == 0 && host.agent.turn < 9000) {
        host.agent.turn += 16;
        bt_tick(&host.agent);
    }
    assert_int_equal(host.agent.turn, 1512);
    assert_string_equal(host.motor.clip, "walking");
    host_close(&host);
}

static void a_live_tree_is_one_call(void **state)
{
    Host host;
    host_open(&host);
    bt_tick(&host.agent);
    assert_string_equal(keep(bt_agent_graph(&host.agent, BT_GRAPH_TEXT)),
                        "[>] selector\n+- [x] timeout 500  if age(fire) < 20  (fire is unset)\n|  "
                        "`- [.] duck\n`- [>] walk\n");
    assert_contains(keep(bt_agent_graph(&host.agent, BT_GRAPH_DOT)),
                    "n3 [label=\"[>] walk\", style=rounded, color=orange, penwidth=2];");
    BtAgent untraced = host.agent;
    untraced.trace = NULL;
    assert_contains(keep(bt_agent_graph(&untraced, BT_GRAPH_TEXT)), "`- [>] walk");
    host_close(&host);
}

/* Its blocks begin after a header, so that one which is given to plain free is a crash. */
enum {
    HEADER = 16,
};

static void *resize(void *context, void *memory, size_t size)
{
    *(int *)context += !memory;
    char *block = realloc(memory ? (char *)memory - HEADER : NULL, size + HEADER);
    return block ? block + HEADER : NULL;
}

static void release(void *context, void *memory)
{
    --*(int *)context;
    free((char *)memory - HEADER);
}

static void all_its_memory_comes_from_the_hosts_allocator_and_goes_back(void **state)
{
    int held = 0;
    bt_set_allocator(&(BtAllocator){resize, release, &held});
    Host host;
    host_open(&host);
    come_under_fire(&host);
    bt_free(bt_explain_tick(&host.agent));
    bt_free(bt_mind_save(&host.agent));
    bt_free(bt_agent_graph(&host.agent, BT_GRAPH_DOT));
    bt_free(bt_vocabulary_to_json(host.registry, NULL));
    bt_free(bt_tree_schema(host.registry, NULL));
    const int most = held;
    host_close(&host);
    bt_set_allocator(NULL);
    assert_true(most > 10);
    assert_int_equal(held, 0);
}

static void a_host_that_names_its_unit_hears_nothing_of_turns(void **state)
{
    BtRegistry *registry = bt_registry_create();
    bt_registry_set_hooks(registry, &(BtHooks){.time_unit = "s", .turns_per_unit = 1000});
    Rig *rig = rig_start_with(
        registry, "{`blackboard`: {`fire`: null}, `root`: {`type`: `selector`, `children`: ["
                  "{`type`: `cooldown`, `name`: `duck`, `turns`: 900, `while`: `fire`, `child`: "
                  "{`type`: `wait`, `name`: `low`, `turns`: 1500}}, {`type`: `wait`, `name`: "
                  "`idle`, `turns`: 9000}]}}");
    rig->agent.turn = 2000;
    rig_set(rig, "fire", bt_boolean(true));
    const char *all = "";
    for (; rig->agent.turn <= 3600; rig->agent.turn += 100) {
        bt_tick(&rig->agent);
        bt_trace_digest(rig->agent.trace);
        all = text_of("%s\n%s\n%s\n%s\n%s", all, rig_why(rig), rig_why_node(rig, "duck"),
                      rig_why_node(rig, "low"), keep(bt_agent_graph(&rig->agent, BT_GRAPH_TEXT)));
    }
    assert_contains(all, "fire was true, given from outside 1.2 s ago");
    assert_contains(all, "it has been running for 1.2 s");
    assert_contains(all, "0.3 s left");
    assert_contains(all, "cooling down until 4.401 s");
    assert_lacks(all, "turn");
}

static void a_refused_registration_says_why(void **state)
{
    BtRegistry *registry = bt_registry_create();
    assert_true(bt_registry_add_node(registry, &leaves[0]));
    assert_null(bt_registry_refusal(registry));
    assert_false(bt_registry_add_node(registry, &leaves[0]));
    assert_string_equal(bt_registry_refusal(registry),
                        "the node type \"walk\" was refused: that name is already registered");
    assert_false(bt_registry_add_node(
        registry,
        &(BtNodeType){"hop", .tick = play, .params = (const BtParam[]){{"height"}, {0}}}));
    assert_contains(bt_registry_refusal(registry), "`args_size`");
    assert_false(bt_registry_add_key(registry, &(BtHostKey){"fuel"}));
    assert_contains(bt_registry_refusal(registry), "no `read` function");
    bt_registry_destroy(registry);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_may_be_in_milliseconds_and_a_late_halt_spoils_nothing),
        cmocka_unit_test(a_live_tree_is_one_call),
        cmocka_unit_test(all_its_memory_comes_from_the_hosts_allocator_and_goes_back),
        cmocka_unit_test(a_host_that_names_its_unit_hears_nothing_of_turns),
        cmocka_unit_test(a_refused_registration_says_why),
    };
    return RUN_TESTS(tests);
}
