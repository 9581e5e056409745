/* Every fact of every explanation is checked against the run, over seeded random trees. */
#include "ai/explain/clone.h"
#include "ai/explain/fact.h"
#include "game/debugger/inquiry.h"
#include "game/debugger/replay.h"
#include "game/narration/explain.h"
#include "game/sim/rules/turn.h"
#include "game/sim/world/placing.h"
#include "tests/support/random_trees.h"
#include "tests/support/scene.h"
#include "tests/support/testing.h"
#include "tests/support/witness.h"

#include <stdlib.h>
#include <string.h>

enum {
    USUAL_SEEDS = 120,
    TURNS = 14,
};

typedef struct {
    uint64_t seed;
    const BtTree *tree;
    const BtFact *answer;
    int checked[BT_FACT_OTHER + 1];
    int forced;
} Trial;

#define VERIFY(trial, fact, claim) verify((trial), (fact), (claim), #claim)

static void verify(const Trial *trial, const BtFact *fact, bool holds, const char *claim)
{
    if (!holds)
        fail_msg("seed %d, turn %d, node %d: not %s\n%s\nin: %s\n%s", (int)trial->seed, fact->turn,
                 fact->node, claim, fact->text, keep(bt_fact_sentence(trial->answer, NULL)),
                 read_file(scratch_path("x.json")));
}

static bool was_called(int32_t turn, BtNodeId node, BtStatus status)
{
    return witness_saw((Entry){SEEN_CALL, turn, node, .status = status});
}

static bool has_run(int32_t turn, BtNodeId node)
{
    return was_called(turn, node, BT_SUCCESS) || was_called(turn, node, BT_RUNNING);
}

static bool had_value(int32_t turn, BtExpr term, BtValue value)
{
    return witness_saw((Entry){SEEN_TERM, turn, .index = term, .value = value});
}

static bool was_false(int32_t turn, BtExpr condition)
{
    return condition &&
           (had_value(turn, condition, bt_boolean(false)) ||
            had_value(turn, condition, bt_unset()) || had_value(turn, condition, bt_number(0)));
}

static bool ended_with(const BtTree *tree, int32_t turn, BtNodeId node, BtEvent event)
{
    if (event == BT_EVENT_IF_FALSE || event == BT_EVENT_WHILE_FALSE)
        return was_false(turn, event == BT_EVENT_IF_FALSE ? bt_node_at(tree, node)->if_holds
                                                          : bt_node_at(tree, node)->while_holds);
    return event <= BT_EVENT_RAN && was_called(turn, node, (BtStatus)event);
}

static bool has_failed(const BtTree *tree, int32_t turn, BtNodeId node)
{
    return ended_with(tree, turn, node, BT_EVENT_FAILED) ||
           ended_with(tree, turn, node, BT_EVENT_IF_FALSE) ||
           ended_with(tree, turn, node, BT_EVENT_WHILE_FALSE);
}

static void check_key(const Trial *trial, const BtFact *fact)
{
    VERIFY(trial, fact,
           witness_saw(
               (Entry){SEEN_KEY, fact->turn, fact->node, fact->key, .value = fact->belief.value}));
    if (fact->other != BT_NO_NODE) // a pick that fails clears its key
        VERIFY(trial, fact,
               was_called(fact->belief.turn, fact->other, BT_SUCCESS) ||
                   (fact->belief.value.kind == BT_UNSET &&
                    was_called(fact->belief.turn, fact->other, BT_FAILURE)));
}

static void check_test(const Trial *trial, const BtFact *fact)
{
    const BtTerm *term = &trial->tree->terms.items[fact->expression];
    VERIFY(trial, fact, had_value(fact->turn, fact->expression, fact->values[0]));
    if (bt_binding_of(term) == BT_BINDS_COMPARISON)
        VERIFY(trial, fact,
               had_value(fact->turn, term->left, fact->values[1]) &&
                   had_value(fact->turn, term->right, fact->values[2]));
}

static void check_ruling(const Trial *trial, const BtFact *fact)
{
    const bool is_own = !fact->causes || fact->causes->obstacle == NULL; // and not "it lies within"
    if (is_own && fact->cause == BT_CAUSE_EARLIER_STEP_FAILED)
        VERIFY(trial, fact, has_failed(trial->tree, fact->turn, fact->other));
    if (fact->event != BT_EVENT_NONE)
        VERIFY(trial, fact, ended_with(trial->tree, fact->turn, fact->node, fact->event));
    if (is_own && fact->cause == BT_CAUSE_DEFERRED &&
        bt_is_leaf(bt_node_at(trial->tree, fact->other)))
        VERIFY(trial, fact, witness_saw((Entry){SEEN_ACTION, fact->turn, .node = fact->other}));

    // A winner that would spend the turn may have been deferred, and so never called.
    const bool names_winner = fact->cause == BT_CAUSE_OUTRANKED ||
                              fact->cause == BT_CAUSE_NOT_DRAWN ||
                              fact->cause == BT_CAUSE_LOWER_WEIGHT;
    if (is_own && names_winner && fact->role != BT_FACT_FOLLOWS && fact->other != BT_NO_NODE &&
        !bt_node_at(trial->tree, fact->other)->spends_turn)
        VERIFY(trial, fact, has_run(fact->turn, fact->other));
}

static void check_facts(Trial *trial, const BtFact *fact)
{
    trial->checked[fact->kind]++;
    if (fact->kind == BT_FACT_KEY)
        check_key(trial, fact);
    else if (fact->kind == BT_FACT_TEST)
        check_test(trial, fact);
    else if (fact->kind == BT_FACT_RESULT)
        VERIFY(trial, fact, ended_with(trial->tree, fact->turn, fact->node, fact->event));
    else if (fact->kind == BT_FACT_RULING)
        check_ruling(trial, fact);
    else if (fact->kind != BT_FACT_OTHER)
        VERIFY(trial, fact,
               has_run(fact->turn, fact->node) || was_called(fact->turn, fact->node, BT_FAILURE));
    BT_EACH_CAUSE (cause, fact)
        check_facts(trial, cause);
}

/* The answer for `node` after a tick of a copy, in which the tests that `blame` names are reversed.
 */
static BtFact *force_the_other_way(const Replay *replay, const BtTree *tree, const BtFact *blame)
{
    BtTree *clone = bt_clone_create(tree);
    BT_EACH_CAUSE (test, blame)
        bt_force_test(clone, test->expression, !bt_value_holds(test->values[0]));

    World *world = world_snapshot(replay->moment);
    world_index(world);
    world_reserve(world);
    Self self = {world, world_actor(world, replay->who)};
    BtAgent agent = self_agent(&self, bt_trace_create(clone));
    agent.tree = clone;
    tick_for_action(&agent);
    BtFact *answer = bt_why_node(&agent, blame->node);
    bt_trace_destroy(agent.trace);
    world_destroy(world);
    bt_clone_destroy(clone);
    return answer;
}

/* It is then let through, or stopped by a test that had not been reached. */
static void check_blame(Trial *trial, const Replay *replay, const BtFact *blame)
{
    BtFact *after = force_the_other_way(replay, trial->tree, blame);
    for (const BtFact *test = after->causes; test && after->event == blame->event;
         test = test->next)
        VERIFY(trial, blame,
               test->role != BT_FACT_DECIDES || test->expression > blame->last_cause->expression);
    trial->forced++;
    bt_fact_destroy(after);
}

static bool blames_condition(const BtTree *tree, const BtFact *answer)
{
    const bool is_check = strcmp(bt_node_type(tree, answer->node)->name, "check") == 0;
    return answer->kind == BT_FACT_RESULT && answer->causes && answer->last_cause->expression &&
           (answer->event == BT_EVENT_IF_FALSE || answer->event == BT_EVENT_WHILE_FALSE ||
            (is_check && answer->event == BT_EVENT_FAILED));
}

static void check_node(Trial *trial, const BtAgent *agent, const Replay *replay, BtNodeId node)
{
    BtFact *answer = bt_why_node(agent, node);
    trial->answer = answer;
    check_facts(trial, answer);
    const bool is_about_itself = answer->kind == BT_FACT_RESULT && answer->node == node;
    if (answer->cause == BT_CAUSE_RAN)
        VERIFY(trial, answer, has_run(agent->turn, node));
    if (has_run(agent->turn, node))
        VERIFY(trial, answer, is_about_itself);
    if (bt_node_service(agent->tree, node) == BT_NO_NODE && blames_condition(agent->tree, answer))
        check_blame(trial, replay, answer);
    bt_fact_destroy(answer);
}

static void check_turn(Trial *trial, Game *game, Actor *actor)
{
    World *world = game_world(game);
    const ActorHistory *history = game_history(game, actor);
    assert_lacks(keep(explain_action(world, actor, history)), " more reason");
    assert_lacks(keep(explain_action_briefly(world, actor, history)), "...");
    if (history->last.idle != IDLE_NOT)
        return;

    const BtAgent agent = AGENT_OF(world, actor, history->trace);
    BtFact *answer = bt_why(&agent);
    trial->answer = answer;
    check_facts(trial, answer);
    if (history->last.action.kind != ACTION_NONE)
        VERIFY(trial, answer, witness_saw((Entry){SEEN_ACTION, world->turn, .node = answer->node}));
    bt_fact_destroy(answer);

    Replay replay = replay_turn(game->timeline, actor->id, world->turn);
    for (BtNodeId node = 0; node < bt_tree_node_count(agent.tree); node++)
        check_node(trial, &agent, &replay, node);
    replay_release(&replay);
}

static uint64_t seed_count(void)
{
    return getenv("SESSIONS") ? strtoull(getenv("SESSIONS"), NULL, 10) : USUAL_SEEDS;
}

static Game *open_arena(uint64_t seed)
{
    const char *map = scratch_json(
        "arena.json", "{`rows`: [`############`, `#.x..+..;..#`, `#..x.#.v.%.#`, `#.v..=...@.#`, "
                      "`############`], "
                      "`legend`: {`@`: {`hp`: 200}, `x`: {`creature`: `x`}, `v`: {`creature`: "
                      "`v`}, `%`: {`item`: `meat`}}}");
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    Game *game = game_open(
        &(GameOptions){map, .seed = seed, .tracing = TRACING_ALL, .history_budget = 1 << 24},
        diagnostics);
    if (!game)
        fail_msg("seed %d: %s", (int)seed, bt_diagnostics_get(diagnostics, 0)->text);
    bt_diagnostics_destroy(diagnostics);
    return game;
}

static void each_fact_is_so_and_each_blamed_condition_decides(void **state)
{
    scratch_json("v.json",
                 "{`creature`: {`role`: `pet`, `hp`: 6}, `root`: {`type`: `selector`, `children`: "
                 "[{`type`: `attack`}, {`type`: `wander`}]}}");
    Trial trial = {0};
    for (trial.seed = 1; trial.seed <= seed_count(); trial.seed++) {
        write_random_creature(trial.seed);
        Game *game = open_arena(trial.seed);
        Game *twin = open_arena(trial.seed);
        const ActorId subject = scene_actor(game, "x")->id;
        trial.tree = species_of(game_world(game), scene_actor(game, "x"))->tree;
        witness_start(twin, subject);
        for (int turn = 0; turn < TURNS; turn++) {
            scene_wait(twin, 1);
            scene_wait(game, 1);
            if (world_actor(game_world(game), subject)->body != BODY_DEAD)
                check_turn(&trial, game, world_actor(game_world(game), subject));
        }
        game_close(game);
        game_close(twin);
    }
    for (BtFactKind kind = 0; kind < BT_FACT_OTHER; kind++)
        assert_true(trial.checked[kind] > 100);
    assert_true(trial.forced > 100);
}

/* The first obstacle on a copy is the real one, and the node is reached in the end. */
static void what_it_would_take_starts_from_what_happened(void **state)
{

    int asked = 0;
    int given_up = 0;
    for (uint64_t seed = 1; seed <= seed_count() / 3; seed++) {
        write_random_creature(seed);
        Game *game = open_arena(seed);
        scene_wait(game, 1 + (int)(seed % 5));
        const Actor *actor = scene_actor(game, "x");
        Question question = {ABOUT_NODE, actor->id, game_world(game)->turn,
                             species_of(game_world(game), actor)->tree, .is_deep = true};
        for (; question.node < bt_tree_node_count(question.tree); question.node++) {
            Answer answer = inquire(game->timeline, question);
            const BtFact *real = answer.facts->causes;
            const BtFact *rehearsal = answer.facts->last_cause;
            if (rehearsal != real && real->wording->activation == 0) {
                assert_int_equal(rehearsal->causes->cause, real->cause);
                assert_int_equal(rehearsal->causes->culprit, real->culprit);
                const bool gave_up = strstr(rehearsal->text, "no further");
                given_up += gave_up;
                if (!gave_up && rehearsal->cause != BT_CAUSE_RAN &&
                    (rehearsal->last_cause->node != question.node ||
                     rehearsal->last_cause->event != BT_EVENT_FAILED))
                    fail_msg(
                        "seed %d, node %d: %s", (int)seed, question.node,
                        keep(bt_fact_sentence(rehearsal, &(BtTelling){.depth = 9, .most = 99})));
                asked++;
            }
            answer_release(&answer);
        }
        game_close(game);
    }
    assert_true(asked > 100 && given_up * 200 < asked);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fact_is_so_and_each_blamed_condition_decides),
        cmocka_unit_test(what_it_would_take_starts_from_what_happened),
    };
    return RUN_TESTS(tests);
}
