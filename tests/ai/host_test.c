/* The library as a host meets it: through its public headers alone. */
#include "ai/base/memory.h"
#include "tests/support/rig.h"
#include "tests/support/testing.h"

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
    Rig *rig = rig_start("{`root`: " ACTION_LEAF("Dig", "R") "}");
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
    const char *saved = "{`version`: 1, `tree`: `b4ff714022065541`, `random`: `5692161d100b05e5`, "
                        "`board`: {`n`: {`value`: 7, "
                        "`source`: `self`}},"
                        "`nodes`: [{`node`: 1, `type`: `scripted`, `calls`: 1, `active`: 1}]}";
    Rig *rig = rig_start("{`blackboard`: {`n`: 0}, `root`: {`type`: `sequence`, `children`: [" LEAF(
        "A", "RS") "]}}");
    assert_contains(load_mind(rig, replaced(saved, "`version`: 1", "`version`: 99")),
                    "newer release");
    assert_contains(load_mind(rig, "{}"), "not a saved mind");
    assert_true(bt_value_same(rig_get(rig, "n"), bt_number(0)));
    assert_string_equal(load_mind(rig, saved), "");
    assert_true(bt_value_same(rig_get(rig, "n"), bt_number(7)));
    assert_string_equal(rig_tick(rig), "S A=S");
}

static void a_saved_mind_fits_a_tuned_tree_but_not_one_whose_nodes_moved(void **state)
{
    const char *tree =
        "{`root`: {`type`: `sequence`, `children`: [" LEAF("A", "R") "," LEAF("B", "R") "]}}";
    Rig *rig = rig_start(tree);
    rig_tick(rig);
    const char *saved = keep(bt_mind_save(&rig->agent));
    assert_string_equal(load_mind(rig_start(replaced(tree, "`R`", "`RS`")), saved), "");
    rig = rig_start(
        "{`root`: {`type`: `sequence`, `children`: [" LEAF("B", "R") "," LEAF("A", "R") "]}}");
    assert_contains(load_mind(rig, saved), "saved for another tree");
}

static void a_node_that_was_not_found_can_be_asked_about(void **state)
{
    Rig *rig = rig_start("{`root`: {`type`: `sequence`, `children`: [" LEAF("A", "S") "]}}");
    assert_int_equal(bt_tree_find_node(rig->tree, "A"), 1);
    const BtNodeId missing = bt_tree_find_node(rig->tree, "B");
    assert_int_equal(missing, BT_NO_NODE);
    assert_string_equal(bt_node_label(rig->tree, missing), "");
    assert_string_equal(keep(bt_explain_node(&rig->agent, missing, NULL)), "there is no such node");
}

static void a_host_is_warned_of_mistakes_but_not_of_keys_that_it_may_write(void **state)
{
    const Rig *rig =
        rig_start("{`blackboard`: {`alarm`: null}, `root`: {`type`: `selector`, `children`: ["
                  "{`type`: `check`, `that`: `alarm`}, {`type`: `check`, `that`: `alarm`, `if`: "
                  "`false`}," LEAF("A", "S") "]}}");
    BtDiagnostics *warnings = bt_diagnostics_create();
    bt_tree_check(rig->tree, warnings);
    BtText all = {0};
    for (int i = 0; i < bt_diagnostics_count(warnings); i++)
        bt_text_add(&all, bt_diagnostics_get(warnings, i)->message);
    bt_diagnostics_destroy(warnings);
    const char *said = keep(bt_text_take(&all));
    assert_contains(said, "unreachable");
    assert_null(strstr(said, "never_written"));
}

typedef struct {
    BtKey about;
} SulkArgs;

static BtStatus sulk(BtTick *tick, const void *args)
{
    return bt_fail(tick, "{about?}");
}

static BtBelief read_seven(void *host, int id)
{
    return (BtBelief){.value = bt_number(7)};
}

static BtValue echo(void *host, const BtValue *arguments, int count)
{
    return arguments[0];
}

static void the_least_declarations_work_and_are_explained_truly(void **state)
{
    static const BtParam params[] = {BT_KEY(SulkArgs, about, .required = true), {0}};
    static const BtNodeType leaf = {
        .name = "sulk", .tick = sulk, .args_size = sizeof(SulkArgs), .params = params};
    static const BtHostKey key = {.name = "mood", .read = read_seven};
    static const BtFunction function = {.name = "echo", .max_arguments = 1, .call = echo};
    BtRegistry *registry = bt_registry_create();
    assert_true(bt_registry_add_node(registry, &leaf) && bt_registry_add_key(registry, &key) &&
                bt_registry_add_function(registry, &function));
    BtDiagnostics *problems = bt_diagnostics_create();
    BtTree *tree = bt_tree_parse(
        registry, "sulk.json",
        requote("{`root`: {`type`: `sulk`, `about`: `mood`, `if`: `echo(2) > 1`}}"), problems);
    assert_non_null(tree);

    const BtAgent agent = {tree, bt_mind_create(tree, 1), .trace = bt_trace_create(tree)};
    bt_tick(&agent);
    assert_contains(keep(bt_explain_node(&agent, 0, NULL)), "mood was 7");
    assert_string_equal(keep(bt_explain_key(&agent, bt_tree_find_key(tree, "mood"))), "mood is 7");

    free(agent.mind);
    bt_trace_destroy(agent.trace);
    bt_tree_destroy(tree);
    bt_diagnostics_destroy(problems);
    bt_registry_destroy(registry);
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

static void a_warning_about_two_nodes_may_be_allowed_on_either(void **state)
{
#define BOTH(first, second)                                                                      \
    "{`root`: {`type`: `parallel`, `children`: [{`type`: `scripted`, `results`: `R`, `spends`: " \
    "true" first "}, {`type`: `scripted`, `results`: `R`, `spends`: true" second "}]}}"
    assert_contains(rig_warnings(rig_start(BOTH("", ""))), "[competing]");
    assert_string_equal(rig_warnings(rig_start(BOTH(", `allow`: [`competing`]", ""))), "");
    assert_string_equal(rig_warnings(rig_start(BOTH("", ", `allow`: [`competing`]"))), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_tick_their_own_minds_on_one_tree),
        cmocka_unit_test(an_explanation_needs_no_digest_and_survives_having_no_trace),
        cmocka_unit_test(a_mind_of_version_1_opens_and_a_newer_one_is_refused),
        cmocka_unit_test(a_saved_mind_fits_a_tuned_tree_but_not_one_whose_nodes_moved),
        cmocka_unit_test(a_node_that_was_not_found_can_be_asked_about),
        cmocka_unit_test(a_host_is_warned_of_mistakes_but_not_of_keys_that_it_may_write),
        cmocka_unit_test(the_least_declarations_work_and_are_explained_truly),
        cmocka_unit_test(a_declaration_that_could_not_work_is_refused),
        cmocka_unit_test(a_warning_about_two_nodes_may_be_allowed_on_either),
    };
    return RUN_TESTS(tests);
}
