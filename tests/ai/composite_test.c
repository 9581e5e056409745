/* A composite that the engine has never heard of, declared as a file of ai/nodes/ would declare it,
 * is at home in every other part of the library. */
#include "ai/check/lint.h"
#include "ai/core/tick.h"
#include "ai/explain/reasons.h"
#include "tests/support/rig.h"
#include "tests/support/testing.h"

#include <bestiary/tools.h>

/* --- The composite: it goes with the first child that has some of its `quota` left. */

typedef struct {
    int32_t quota;
} ShiftArgs;

static int32_t quota_of(const BtNode *child)
{
    return ((const ShiftArgs *)child->args_as_child)->quota;
}

static int32_t *shifts_of(const BtAgent *agent, const BtNode *child)
{
    return bt_child_state(agent, bt_parent_of(agent->tree, child),
                          bt_child_position(agent->tree, child));
}

static BtStatus tick_rota(BtTick *tick, BT_UNUSED const void *args)
{
    BT_EACH_CHILD (child, tick->agent.tree, tick->node) {
        if (*shifts_of(&tick->agent, child) < quota_of(child)) {
            ++*shifts_of(&tick->agent, child);
            return bt_tick_node(tick, child);
        }
    }
    return BT_FAILURE;
}

static BtOutlook rota_outcomes(const BtTree *tree, const BtNode *node, const BtOutlook *outcomes)
{
    return bt_family_of(tree, node, outcomes, 0).some | BT_MAY_FAIL;
}

static void lint_rota(BtLinter *linter, const BtNode *node)
{
    BT_EACH_CHILD (child, linter->tree, node) {
        if (quota_of(child) == 0)
            bt_lint_warn(linter, child, BT_WARN_UNREACHABLE, "%s has no quota",
                         bt_lint_mention(linter, child));
    }
}

static void explain_shift(BtFact *grounds, const BtAgent *agent, const BtNode *child)
{
    BtFact *ruling =
        bt_add_ruling(grounds, agent, child, BT_CAUSE_RAN, NULL, "it was shift {0} of {1}");
    ruling->values[0] = bt_number(*shifts_of(agent, child));
    ruling->values[1] = bt_number(quota_of(child));
}

static BtFact *explain_rest(BtFact *to, const BtAgent *agent, const BtNode *child)
{
    if (*shifts_of(agent, child) < quota_of(child))
        return bt_add_ruling(to, agent, child, BT_CAUSE_OUTRANKED, bt_chosen_sibling(agent, child),
                             "it comes on after {other}");
    return bt_add_ruling(to, agent, child, BT_CAUSE_ALREADY_FINISHED, NULL, "its quota is used up");
}

static const BtNodeType rota = {
    .name = "rota",
    .doc = "Gives each child its quota of ticks.",
    .role = BT_COMPOSITE,
    .tick = tick_rota,
    .rules =
        &(const BtRules){
            .child_params =
                (const BtParam[]){BT_INTEGER(ShiftArgs, quota, .fallback = "1", .max = 9,
                                             .doc = "How many ticks it gets."),
                                  {0}},
            .child_args_size = sizeof(ShiftArgs),
            .child_state = (const BtStateField[]){{"shifts", .lasting = true}, {0}},
            .outcomes = rota_outcomes,
            .lint = lint_rota,
            .explain_choice = explain_shift,
            .explain_skip = explain_rest,
        },
};

/* And one that says nothing of itself. */
static BtStatus tick_last(BtTick *tick, BT_UNUSED const void *args)
{
    const BtTree *tree = tick->agent.tree;
    return bt_tick_node(tick, bt_nth_child(tree, tick->node, bt_child_count(tree, tick->node) - 1));
}

static const BtNodeType last = {
    .name = "last", .role = BT_COMPOSITE, .tick = tick_last, .rules = &(const BtRules){0}};

/* --- The tests */

#define SHIFT(name, quota) \
    "{`type`: `scripted`, `name`: `" name "`, `results`: `S`, `spends`: true, `quota`: " #quota "}"
#define ROTA(children) "{`root`: {`type`: `rota`, `children`: [" children "]}}"

static Rig *start(const char *json)
{
    BtRegistry *registry = bt_registry_create();
    assert_true(bt_registry_add_node(registry, &rota));
    assert_true(bt_registry_add_node(registry, &last));
    return rig_start_with(registry, json);
}

static void it_is_loaded_and_ticked(void **state)
{
    Rig *rig = start(ROTA(SHIFT("A", 2) "," ACTION_LEAF("B", "S")));
    assert_string_equal(rig_tick(rig), "S A=S");
    assert_string_equal(rig_tick(rig), "S A=S");
    assert_string_equal(rig_tick(rig), "S B=S");
    assert_string_equal(rig_tick(rig), "F");
}

static void the_field_that_it_reads_from_a_child_is_checked(void **state)
{
    const Rig *rig = start(ROTA(SHIFT("A", 2)));
    assert_contains(rig_errors(rig, ROTA(SHIFT("A", 10))), "\"quota\" must be");
    assert_contains(
        rig_errors(rig, "{`root`: {`type`: `sequence`, `children`: [" SHIFT("A", 1) "]}}"),
        "\"quota\" belongs on a direct child of a rota");
}

static void it_is_explained(void **state)
{
    Rig *rig = start(ROTA(SHIFT("A", 1) "," SHIFT("B", 2) "," SHIFT("C", 1)));
    rig_tick(rig);
    rig_tick(rig);
    assert_string_equal(rig_why(rig), "it chose \"B\" because it was shift 1 of 2");
    assert_string_equal(rig_why_node(rig, "A"), "its quota is used up");
    assert_string_equal(rig_why_node(rig, "C"), "it comes on after \"B\"");
}

static void it_is_linted(void **state)
{
    assert_string_equal(rig_warnings(start(ROTA(SHIFT("A", 1)))), "");
    assert_contains(rig_warnings(start(ROTA(SHIFT("A", 0)))), "\"A\" has no quota [unreachable]");
    // Its outcomes feed the warnings of other parents.
    assert_contains(
        rig_warnings(
            start("{`root`: {`type`: `sequence`, `children`: [{`type`: `rota`, `children`: [" LEAF(
                "A", "R") "]}," LEAF("B", "S") "]}}")),
        "\"B\" can never run");
}

static void it_is_drawn_and_in_the_schema(void **state)
{
    const Rig *rig = start(ROTA(SHIFT("A", 2)));
    for (BtGraphFormat format = BT_GRAPH_TEXT; format <= BT_GRAPH_MERMAID; format++) {
        const char *graph = keep(bt_tree_graph(rig->tree, format));
        assert_contains(graph, "rota");
        assert_contains(graph, "quota 2");
    }
    const char *schema = keep(bt_tree_schema(rig->registry, NULL));
    assert_contains(schema, "Gives each child its quota of ticks.");
    assert_contains(schema, "How many ticks it gets.");
}

static void what_it_keeps_for_a_child_is_saved_and_follows_that_child(void **state)
{
    Rig *rig = start(ROTA(SHIFT("A", 1) "," SHIFT("B", 2)));
    rig_tick(rig);
    const char *saved = keep(bt_mind_save(&rig->agent));
    bt_mind_reset(&rig->agent, 1);
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    assert_true(bt_mind_load(rig->registry, &rig->agent, saved, diagnostics));
    bt_diagnostics_destroy(diagnostics);
    assert_string_equal(rig_tick(rig), "S B=S");

    rig_reload(rig, ROTA(SHIFT("new", 1) "," SHIFT("A", 1) "," SHIFT("B", 2)));
    assert_string_equal(rig_tick(rig), "S new=S");
    assert_string_equal(rig_tick(rig), "S B=S");
    assert_string_equal(rig_tick(rig), "F");
}

static void one_without_hooks_gets_true_reasons_and_no_warnings(void **state)
{
    Rig *rig = start(
        "{`root`: {`type`: `last`, `children`: [" LEAF("A", "R") "," ACTION_LEAF("B", "S") "]}}");
    assert_string_equal(rig_tick(rig), "S B=S");
    assert_string_equal(rig_why(rig), "it chose \"B\"");
    assert_string_equal(rig_why_node(rig, "A"), "its last went with \"B\"");
    assert_string_equal(rig_warnings(rig), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_loaded_and_ticked),
        cmocka_unit_test(the_field_that_it_reads_from_a_child_is_checked),
        cmocka_unit_test(it_is_explained),
        cmocka_unit_test(it_is_linted),
        cmocka_unit_test(it_is_drawn_and_in_the_schema),
        cmocka_unit_test(what_it_keeps_for_a_child_is_saved_and_follows_that_child),
        cmocka_unit_test(one_without_hooks_gets_true_reasons_and_no_warnings),
    };
    return RUN_TESTS(tests);
}
