/* The library as a host meets it: through its public headers alone. */
#include "tests/support/rig.h"

#include <pthread.h>

enum {
    THREADS = 4,
};

#define RESTLESS                                                                               \
    "{`blackboard`: {`n`: 0}, `root`: {`type`: `weighted_selector`, `children`: ["             \
    "{`type`: `set`, `key`: `n`, `value`: `n + 1`, `weight`: `3 - n % 3`},"                    \
    "{`type`: `cooldown`, `turns`: 2, `child`: {`type`: `repeat`, `times`: 2, `child`: " LEAF( \
        "A", "RS") "}}]}}"

typedef struct {
    const BtTree *tree;
    uint64_t seed, hash;
} Life;

static void *live(void *raw)
{
    Life *life = raw;
    BtAgent agent = {life->tree, bt_mind_create(life->tree, life->seed),
                     .trace = bt_trace_create(life->tree)};
    for (; agent.turn < 5000; agent.turn++) {
        bt_tick(&agent);
        free(bt_explain_tick(&agent));
    }
    life->hash = bt_mind_hash(&agent);
    free(agent.mind);
    bt_trace_destroy(agent.trace);
    return NULL;
}

static void threads_tick_their_own_minds_on_one_tree(void **state)
{
    const BtTree *tree = rig_start(RESTLESS)->tree;
    pthread_t threads[THREADS];
    Life lives[THREADS];
    for (int i = 0; i < THREADS; i++) {
        lives[i] = (Life){tree, .seed = (uint64_t)i};
        assert_int_equal(pthread_create(&threads[i], NULL, live, &lives[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < THREADS; i++) {
        Life alone = {tree, .seed = (uint64_t)i};
        live(&alone);
        assert_int_equal(lives[i].hash, alone.hash);
    }
    assert_int_not_equal(lives[0].hash, lives[1].hash);
}

static void an_explanation_needs_no_digest_and_survives_having_no_trace(void **state)
{
    Rig *rig = rig_start("{`root`: " DEED("Dig", "R") "}");
    assert_string_equal(keep(bt_explain_tick(&rig->agent)),
                        "it has not thought with this tree yet");
    bt_tick(&rig->agent);
    assert_string_equal(keep(bt_explain_node(&rig->agent, 0, NULL)),
                        "it has been running since turn 0");
    assert_string_equal(keep(bt_explain_tick(&rig->agent)), "it chose \"Dig\"");
    BtAgent untraced = rig->agent;
    untraced.trace = NULL;
    assert_string_equal(keep(bt_explain_tick(&untraced)), "it has no trace");
    assert_string_equal(keep(bt_explain_node(&untraced, 0, NULL)), "it has no trace");
}

static const char *load_mind(Rig *rig, const char *json)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    const bool has_loaded = bt_mind_load(rig->registry, &rig->agent, requote(json), diagnostics);
    const char *problem =
        text_of("%s", has_loaded ? "" : bt_diagnostics_get(diagnostics, 0)->message);
    bt_diagnostics_destroy(diagnostics);
    return problem;
}

static void a_mind_of_version_1_opens_and_a_newer_one_is_refused(void **state)
{
    const char *saved = "{`version`: 1, `random`: `5692161d100b05e5`, `board`: {`n`: {`value`: 7, "
                        "`source`: `self`}},"
                        "`nodes`: [{`node`: 1, `type`: `scripted`, `calls`: 1, `active`: 1}]}";
    Rig *rig = rig_start("{`blackboard`: {`n`: 0}, `root`: {`type`: `sequence`, `children`: [" LEAF(
        "A", "RS") "]}}");
    assert_contains(load_mind(rig, replaced(saved, "`version`: 1", "`version`: 2")),
                    "newer release");
    assert_contains(load_mind(rig, "{}"), "not a saved mind");
    assert_true(bt_value_same(rig_get(rig, "n"), bt_number(0)));
    assert_string_equal(load_mind(rig, saved), "");
    assert_true(bt_value_same(rig_get(rig, "n"), bt_number(7)));
    assert_string_equal(rig_tick(rig), "S A=S");
}

static BtStatus succeed(BtTick *tick, const void *args)
{
    return BT_SUCCESS;
}

static void a_declaration_that_could_not_work_is_refused(void **state)
{
    static const BtParam one_field[] = {{.name = "n"}, {0}};
    static const BtNodeType wrong[] = {
        {.tick = succeed},
        {.name = "idle"},
        {.name = "Selector", .tick = succeed},
        {.name = "idle", .tick = succeed, .role = BT_COMPOSITE},
        {.name = "idle", .tick = succeed, .params = one_field},
    };
    static const BtNodeType right = {
        .name = "idle", .tick = succeed, .params = one_field, .args_size = sizeof(int32_t)};
    BtRegistry *registry = bt_registry_create();
    for (int i = 0; i < BT_COUNT(wrong); i++)
        assert_false(bt_registry_add_node(registry, &wrong[i]));
    assert_true(bt_registry_add_node(registry, &right));
    assert_false(bt_registry_add_key(registry, &(BtHostKey){.name = "hp"}));
    assert_false(bt_registry_add_function(registry, &(BtFunction){.name = "near"}));
    bt_registry_destroy(registry);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_tick_their_own_minds_on_one_tree),
        cmocka_unit_test(an_explanation_needs_no_digest_and_survives_having_no_trace),
        cmocka_unit_test(a_mind_of_version_1_opens_and_a_newer_one_is_refused),
        cmocka_unit_test(a_declaration_that_could_not_work_is_refused),
    };
    return RUN_TESTS(tests);
}
