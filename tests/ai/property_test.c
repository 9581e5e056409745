/* What must hold for any tree, tried on seeded random ones. The probe leaf keeps its own books, so
 * that the engine is not its own witness. */
#include "ai/base/memory.h"
#include "ai/base/random.h"
#include "tests/support/testing.h"

#include <bestiary/tools.h>

enum {
    TREES = 600,
    TICKS = 40,
    MOST_NODES = 3000,
};

typedef struct {
    bool is_started[MOST_NODES];
    int spenders;   // in this tick
    uint64_t story; // a hash of every call and halt, in order
} Books;

typedef struct {
    bool spends;
    int32_t effort;
} ProbeArgs;

static BtStatus probe(BtTick *tick, const void *raw)
{
    Books *books = tick->agent.host;
    const BtNodeId node = bt_current_node(tick);
    assert_int_equal(bt_is_resuming(tick), books->is_started[node]);
    const BtStatus status = (BtStatus)bt_draw(tick, 3);
    if (((const ProbeArgs *)raw)->spends && status != BT_FAILURE) {
        bt_spend_turn(tick);
        books->spenders++;
    }
    books->is_started[node] = status == BT_RUNNING;
    books->story = bt_hash(books->story, (uint64_t)node * 4 + status);
    return status;
}

static void halt_probe(BtTick *tick, const void *raw)
{
    Books *books = tick->agent.host;
    assert_true(books->is_started[bt_current_node(tick)]);
    books->is_started[bt_current_node(tick)] = false;
    books->story = bt_hash(books->story, (uint64_t)bt_current_node(tick) * 4 + 3);
}

static bool probe_spends(const void *raw)
{
    return ((const ProbeArgs *)raw)->spends;
}

static const BtNodeType probe_type = {
    .name = "probe",
    .tick = probe,
    .halt = halt_probe,
    .spends_turn_if = probe_spends,
    .args_size = sizeof(ProbeArgs),
    .params = (const BtParam[]){BT_FLAG(ProbeArgs, spends, .fallback = "false"),
                                BT_INTEGER(ProbeArgs, effort, .asked = BT_ASKED_EACH_TICK),
                                {0}},
};

typedef struct {
    BtRandom random;
    BtText json;
    bool blocks_inlining; // gives every parent a precondition that always holds
} Grower;

#define PICK(grower, options) (options)[bt_random_below(&(grower)->random, BT_COUNT(options))]

/* Fields that any node may have, besides a precondition. */
static const char *extras(Grower *grower)
{
    static const char *const fields[] = {
        "`off`: true, ",
        "`services`: [{`type`: `set`, `key`: `n`, `value`: `n + 3`}], ",
        "`services`: [{`type`: `limit`, `runs`: 2, `child`: {`type`: `repeat`, `times`: 2, "
        "`child`: {`type`: `chance`, `percent`: 50}}}], ",
    };
    return bt_random_below(&grower->random, 6) == 0 ? PICK(grower, fields) : "";
}

static const char *step_fields(Grower *grower)
{
    static const char *const fields[] = {"`gives`: `even`, `cost`: `n % 5`, ",
                                         "`gives`: `even`, `needs`: `odd`, ", "`gives`: `odd`, "};
    return PICK(grower, fields);
}

static const char *const leaves[] = {
    "`probe`",
    "`probe`",
    "`probe`, `spends`: true",
    "`probe`, `spends`: true",
    "`chance`, `percent`: 60",
    "`check`, `that`: `n % 3`",
    "`set`, `key`: `n`, `value`: `n + 1`",
    "`roll`, `min`: 0, `max`: `n + 1`, `into`: `n`",
    "`probe`, `spends`: true, `effort`: `9 / (n % 4)`",
};

static const char *const decorators[] = {
    "`invert`",
    "`succeed`",
    "`success_to_running`",
    "`failure_to_running`",
    "`suppress_success`",
    "`suppress_failure`",
    "`limit`, `runs`: 2",
    "`limit`, `runs`: 3, `count_failures`: true",
    "`repeat`, `times`: 2",
    "`retry`",
    "`timeout`, `turns`: 2",
    "`cooldown`, `turns`: 2",
    "`timeout`, `turns`: `4 / (n % 3)`",
    "`cooldown`, `turns`: `n % 3`",
};

static const char *const composites[] = {
    "`selector`",
    "`selector`",
    "`reactive_sequence`",
    "`reactive_sequence`",
    "`sticky_selector`",
    "`sequence`",
    "`parallel`",
    "`parallel`, `succeed`: `any`, `fail`: `all`",
    "`detector`",
    "`random_selector`",
    "`weighted_selector`",
    "`random_sequence`",
    "`planner`, `goal`: `even`, `facts`: {`even`: `n % 8 == 0`, `odd`: `n % 2`}",
    "`utility_selector`, `inertia`: 1",
    "`state_machine`, `transitions`: [{`to`: `1`, `if`: `n % 4 == 1`}, {`to`: `0`, `on`: "
    "`failure`}, {`from`: `0`, `to`: `1`, `on`: `success`}]",
};

static void grow(Grower *grower, int depth, int position, const char *fields)
{
    static const char *const conditions[] = {
        "", "", "", "", "", "`if`: `n % 2`, ", "`while`: `n % 5`, "};
    const int shape = depth == 0 ? 0 : 1 + bt_random_below(&grower->random, 3);
    const char *condition = PICK(grower, conditions);
    if (shape > 0 && !*condition && grower->blocks_inlining)
        condition = "`if`: true, ";
    bt_text_format(&grower->json, "{`name`: `%d`, `weight`: `n %% %d`, %s%s%s`type`: ", position,
                   position + 2, condition, extras(grower), fields);
    if (shape == 0) {
        bt_text_add(&grower->json, PICK(grower, leaves));
    } else if (shape == 1) {
        bt_text_format(&grower->json, "%s, `child`: ", PICK(grower, decorators));
        grow(grower, depth - 1, 0, "");
    } else {
        const char *composite = PICK(grower, composites);
        bt_text_format(&grower->json, "%s, `children`: [", composite);
        const int count = 2 + bt_random_below(&grower->random, 3);
        for (int i = 0; i < count; i++) {
            const char *as_child = strstr(composite, "planner") ? step_fields(grower) : "";
            grow(grower, bt_random_below(&grower->random, 3) == 0 ? 0 : depth - 1, i, as_child);
            bt_text_add(&grower->json, ",");
        }
        bt_text_add(&grower->json, "]");
    }
    bt_text_add(&grower->json, "}");
}

static BtTree *random_tree(BtRegistry *registry, uint64_t seed, bool blocks_inlining)
{
    Grower grower = {.random = {seed}, .blocks_inlining = blocks_inlining};
    bt_text_add(&grower.json, "{`blackboard`: {`n`: 1}, `root`: ");
    grow(&grower, 1 + (int)(seed % 5), 0, "");
    bt_text_add(&grower.json, "}");
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    BtTree *tree = bt_tree_parse(registry, "random.json", requote(grower.json.chars), diagnostics);
    assert_non_null(tree);
    bt_diagnostics_destroy(diagnostics);
    bt_text_release(&grower.json);
    return tree;
}

typedef struct {
    Books books;
    BtAgent agent;
} Subject;

static void subject_start(Subject *subject, const BtTree *tree, uint64_t seed, bool is_traced)
{
    *subject = (Subject){.agent = {tree, bt_allocate(1, bt_mind_size(tree)), &subject->books,
                                   is_traced ? bt_trace_create(tree) : NULL}};
    bt_mind_reset(&subject->agent, seed);
}

static BtStatus subject_tick(Subject *subject)
{
    BtAgent *agent = &subject->agent;
    agent->turn++;
    subject->books.spenders = 0;
    if (agent->turn % 3 == 0)
        bt_board_set(agent, bt_tree_find_key(agent->tree, "n"), bt_number(agent->turn));
    const BtStatus status = bt_tick(agent).status;
    if (agent->trace)
        bt_trace_digest(agent->trace);
    return status;
}

static void subject_end(Subject *subject)
{
    free(subject->agent.mind);
    bt_trace_destroy(subject->agent.trace);
}

static void for_each_tree(void (*check)(BtRegistry *registry, const BtTree *tree, uint64_t seed))
{
    BtRegistry *registry = bt_registry_create();
    bt_registry_add_node(registry, &probe_type);
    for (uint64_t seed = 0; seed < TREES; seed++) {
        BtTree *tree = random_tree(registry, seed, false);
        check(registry, tree, seed);
        bt_tree_destroy(tree);
    }
    bt_registry_destroy(registry);
}

/* The probes themselves check that none is halted twice, or without having started. */
static void check_books(BtRegistry *registry, const BtTree *tree, uint64_t seed)
{
    Subject subject;
    subject_start(&subject, tree, seed, false);
    for (int tick = 0; tick < TICKS; tick++) {
        const BtStatus status = subject_tick(&subject);
        assert_in_range(subject.books.spenders, 0, 1);
        assert_int_equal(bt_is_running(&subject.agent, 0), status == BT_RUNNING);
        for (BtNodeId node = 1; node < bt_tree_node_count(tree); node++) {
            if (bt_node_type(tree, node) == &probe_type)
                assert_int_equal(bt_is_running(&subject.agent, node),
                                 subject.books.is_started[node]);
            if (bt_is_running(&subject.agent, node))
                assert_true(bt_is_running(&subject.agent, bt_node_parent(tree, node)) &&
                            !bt_is_detached(&subject.agent, node));
        }
    }
    bt_halt(&subject.agent);
    for (BtNodeId node = 0; node < bt_tree_node_count(tree); node++)
        assert_false(subject.books.is_started[node]);
    subject_end(&subject);
}

static void leaves_end_once_nothing_outlives_its_parent_and_one_leaf_spends(void **state)
{
    for_each_tree(check_books);
}

static void check_independence(BtRegistry *registry, const BtTree *tree, uint64_t seed)
{
    Subject alone;
    Subject in_company;
    Subject company;
    subject_start(&alone, tree, seed, false);
    subject_start(&in_company, tree, seed, true);
    subject_start(&company, tree, seed + 1, false);
    for (int tick = 0; tick < TICKS; tick++)
        subject_tick(&alone);
    for (int tick = 0; tick < TICKS; tick++) {
        subject_tick(&company);
        subject_tick(&in_company);
    }
    assert_int_equal(alone.books.story, in_company.books.story);
    assert_int_equal(bt_mind_hash(&alone.agent), bt_mind_hash(&in_company.agent));
    subject_end(&alone);
    subject_end(&in_company);
    subject_end(&company);
}

static void neither_other_agents_nor_a_trace_change_an_agent(void **state)
{
    for_each_tree(check_independence);
}

static void check_inlining(BtRegistry *registry, const BtTree *tree, uint64_t seed)
{
    BtTree *plain_tree = random_tree(registry, seed, true);
    Subject fast;
    Subject plain;
    subject_start(&fast, tree, seed, true);
    subject_start(&plain, plain_tree, seed, true);
    for (int tick = 0; tick < TICKS; tick++) {
        assert_int_equal(subject_tick(&fast), subject_tick(&plain));
        assert_int_equal(fast.books.story, plain.books.story);
        for (BtNodeId node = 0; node < bt_tree_node_count(tree); node++) {
            const BtReport inlined = bt_trace_report(fast.agent.trace, node);
            const BtReport recorded = bt_trace_report(plain.agent.trace, node);
            const bool has_result = recorded.is_fresh && recorded.event <= BT_EVENT_RAN;
            if (has_result)
                assert_true(inlined.is_fresh && inlined.event == recorded.event);
            if (!recorded.is_fresh)
                assert_false(inlined.is_fresh);
            free(bt_explain_node(&fast.agent, node, NULL));
        }
        free(bt_explain_tick(&fast.agent));
    }
    subject_end(&fast);
    subject_end(&plain);
    bt_tree_destroy(plain_tree);
}

static void inlining_a_flow_changes_neither_behaviour_nor_reports(void **state)
{
    for_each_tree(check_inlining);
}

static void check_reload(BtRegistry *registry, const BtTree *tree, uint64_t seed)
{
    // To the same tree, and to a stranger.
    for (uint64_t other_seed = seed; other_seed <= seed + 5; other_seed += 5) {
        BtTree *next_tree = random_tree(registry, other_seed, false);
        BtReload *reload = bt_reload_create(tree, next_tree);
        Subject before;
        Subject after;
        subject_start(&before, tree, seed, true);
        subject_start(&after, next_tree, 0, true);
        for (int tick = 0; tick < TICKS / 4; tick++)
            subject_tick(&before);
        after.agent.turn = before.agent.turn;
        bt_reload_apply(reload, &before.agent, &after.agent);
        if (other_seed == seed)
            assert_int_equal(bt_mind_hash(&after.agent), bt_mind_hash(&before.agent));
        for (BtNodeId node = 0; node < bt_tree_node_count(next_tree); node++)
            after.books.is_started[node] = bt_is_running(&after.agent, node);
        for (int tick = 0; tick < TICKS / 4; tick++)
            subject_tick(&after);
        subject_end(&before);
        subject_end(&after);
        bt_reload_destroy(reload);
        bt_tree_destroy(next_tree);
    }
}

static void any_mind_survives_any_reload(void **state)
{
    for_each_tree(check_reload);
}

static void check_outcomes(BtRegistry *registry, const BtTree *tree, uint64_t seed)
{
    static const BtOutlook by_event[] = {[BT_EVENT_FAILED] = BT_MAY_FAIL,
                                         [BT_EVENT_SUCCEEDED] = BT_MAY_SUCCEED,
                                         [BT_EVENT_RAN] = BT_MAY_RUN};
    const BtOutlook *outcomes = (BtOutlook *)keep((char *)bt_tree_outcomes(tree));
    Subject subject;
    subject_start(&subject, tree, seed, true);
    for (int tick = 0; tick < TICKS; tick++) {
        subject_tick(&subject);
        for (BtNodeId node = 0; node < bt_tree_node_count(tree); node++) {
            const BtReport report = bt_trace_report(subject.agent.trace, node);
            if (report.event <= BT_EVENT_RAN && !(outcomes[node] & by_event[report.event]))
                fail_msg("seed %d: node %d gave %d", (int)seed, node, report.event);
            assert_false(bt_node_is_off(tree, node) && report.event != BT_EVENT_NONE);
        }
    }
    subject_end(&subject);
}

static void no_node_does_what_the_warnings_take_to_be_impossible(void **state)
{
    for_each_tree(check_outcomes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaves_end_once_nothing_outlives_its_parent_and_one_leaf_spends),
        cmocka_unit_test(neither_other_agents_nor_a_trace_change_an_agent),
        cmocka_unit_test(inlining_a_flow_changes_neither_behaviour_nor_reports),
        cmocka_unit_test(any_mind_survives_any_reload),
        cmocka_unit_test(no_node_does_what_the_warnings_take_to_be_impossible),
    };
    return RUN_TESTS(tests);
}
