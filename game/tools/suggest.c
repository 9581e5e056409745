/* Looks for a small edit that makes a failing test pass. */
#include "game/tools/repair.h"

#include "game/narration/explain.h"
#include "game/sim/world/entities.h"
#include "game/tools/jobs.h"

#include <string.h>

/* Work is counted, and not timed, so that every machine gives the same answer. A unit takes about a
 * microsecond. */
enum {
    MOST_WORK = 10000000,
    WORK_OF_AN_EDIT = 300,
    WORK_OF_A_NODE = 12, // for loading it
    WORK_OF_A_GAME = 100,
    WORK_OF_AN_ACTIVATION = 5,
};

/* The nodes are tried in this order. */
typedef enum {
    SUSPICION_BLAMED, // the explanation of the failure mentions it
    SUSPICION_OWN,    // it is in a creature's own file
    SUSPICION_SHARED,
    SUSPICION_COUNT,
} Suspicion;

typedef struct {
    const BtTree *tree;
    bool *is_blamed; // for each node
} Suspect;

typedef struct {
    Game *game;
    Failure failure;
    BT_LIST(Suspect) suspects;
    Mutations mutations;
    int64_t work;
    int tried;
    BT_LIST(const Mutation *) passing;
} RepairSearch;

/* --- Choosing the trees and nodes to edit */

static Suspect *suspect_for(RepairSearch *search, const BtTree *tree)
{
    for (int i = 0; i < search->suspects.count; i++) {
        if (search->suspects.items[i].tree == tree)
            return &search->suspects.items[i];
    }
    *BT_PUSH(search->suspects) =
        (Suspect){tree, bt_allocate(bt_tree_node_count(tree), sizeof(bool))};
    return &search->suspects.items[search->suspects.count - 1];
}

static void blame(Suspect *suspect, const BtFact *fact)
{
    const BtNodeId named[] = {fact->node, fact->other};
    for (int i = 0; i < BT_COUNT(named); i++) {
        for (BtNodeId node = named[i]; node != BT_NO_NODE;
             node = bt_node_parent(suspect->tree, node))
            suspect->is_blamed[node] = true;
    }
    for (const BtFact *cause = fact->causes; cause; cause = cause->next)
        blame(suspect, cause);
}

static void blame_for(Suspect *suspect, Game *scene, Actor *actor, const Expectation *claim)
{
    const char *named = claim->runs ? claim->runs : claim->fails;
    BtFact *facts = action_facts(game_world(scene), actor, game_history(scene, actor));
    for (BtNodeId node = 0; named && node < bt_tree_node_count(suspect->tree); node++) {
        if (node_is_named(suspect->tree, node, named))
            bt_fact_add(facts, BT_FACT_DETAIL,
                        node_facts(game_world(scene), actor, game_history(scene, actor), node));
    }
    blame(suspect, facts);
    bt_fact_destroy(facts);
}

/* Adds the trees of the actors that `claim` names, or of all actors if `claim` is NULL. */
static void add_suspects(RepairSearch *search, Game *scene, const Expectation *claim)
{
    const World *world = game_world(scene);
    EACH_ACTOR (actor, world) {
        const BtTree *tree = species_of(world, actor)->tree;
        const bool thinks = tree && bt_tree_node_count(tree) > 0 &&
                            (!is_player(world, actor) || search->failure.test->autopilot);
        if (!thinks || (claim && !game_actor_is_called(scene, actor, claim->who)))
            continue;
        Suspect *suspect = suspect_for(search, tree);
        if (claim && claim == search->failure.claim && world->turn > 0)
            blame_for(suspect, scene, actor, claim);
    }
}

static void find_suspects(RepairSearch *search)
{
    const MapTest *test = search->failure.test;
    const Cast *cast = content_cast(search->game->content);
    Game start = side_game(search->game, search->game->map, cast, search->failure.seed);
    Game end = side_game(search->game, search->game->map, cast, search->failure.seed);
    play_test(&end, test);
    add_suspects(search, &end, search->failure.claim);
    for (int i = 0; i < test->expectations.count; i++) {
        add_suspects(search, &start, &test->expectations.items[i]);
        add_suspects(search, &end, &test->expectations.items[i]);
    }
    if (search->suspects.count == 0) // the test is about what happens to the player
        add_suspects(search, &start, NULL);
    timeline_destroy(start.timeline);
    timeline_destroy(end.timeline);
}

/* Whether an earlier node has the same source text, as when a subtree is included twice. */
static bool is_repeat(const BtTree *tree, BtNodeId node)
{
    for (BtNodeId earlier = 0; earlier < node; earlier++) {
        if (bt_node_json(tree, earlier) == bt_node_json(tree, node))
            return true;
    }
    return false;
}

static void list_mutations(RepairSearch *search)
{
    for (Suspicion level = 0; level < SUSPICION_COUNT; level++) {
        for (const Suspect *suspect = search->suspects.items;
             suspect && suspect < search->suspects.items + search->suspects.count; suspect++) {
            for (BtNodeId node = 0; node < bt_tree_node_count(suspect->tree); node++) {
                const Suspicion own = suspect->is_blamed[node]              ? SUSPICION_BLAMED
                                      : bt_node_is_own(suspect->tree, node) ? SUSPICION_OWN
                                                                            : SUSPICION_SHARED;
                if (own == level && !is_repeat(suspect->tree, node))
                    add_mutations(&search->mutations, suspect->tree, node);
            }
        }
    }
}

/* --- Trying the edits */

typedef struct {
    bool passes;
    int64_t work;
} Result;

typedef struct {
    const RepairSearch *search;
    Result outcome;
} Attempt;

static bool passes_with_seed(Attempt *attempt, const Cast *cast, uint64_t seed)
{
    Game scene = side_game(attempt->search->game, attempt->search->game->map, cast, seed);
    const bool passes = !play_test(&scene, attempt->search->failure.test);
    attempt->outcome.work += WORK_OF_A_GAME + (int64_t)WORK_OF_AN_ACTIVATION *
                                                  game_world(&scene)->turn *
                                                  game_world(&scene)->actors.count;
    timeline_destroy(scene.timeline);
    return passes;
}

/* The seed that failed goes first, since most edits fail with it again. */
static void play_whole_test(void *context, const Cast *cast)
{
    Attempt *attempt = context;
    const Failure *failure = &attempt->search->failure;
    bool passes = passes_with_seed(attempt, cast, failure->seed);
    for (int i = 0; passes && i < failure->test->seeds; i++) {
        const uint64_t seed = first_seed_of(failure->test) + (uint64_t)i;
        passes = seed == failure->seed || passes_with_seed(attempt, cast, seed);
    }
    attempt->outcome.passes = passes;
}

static void try_mutation(void *context, int index, BtText *result)
{
    const RepairSearch *search = context;
    const Mutation *mutation = &search->mutations.list.items[index];
    Attempt attempt = {
        search, {.work = WORK_OF_AN_EDIT + WORK_OF_A_NODE * bt_tree_node_count(mutation->tree)}};
    const BtEdited edited = mutation_apply(mutation);
    if (edited.text)
        content_try_text(search->game->content, bt_tree_file_path(mutation->tree, edited.file),
                         edited.text, play_whole_test, &attempt);
    free(edited.text);
    add_bytes(result, &attempt.outcome, sizeof attempt.outcome);
}

static bool take_outcome(void *context, int index, const char *result, BT_UNUSED int size)
{
    RepairSearch *search = context;
    Result outcome;
    take_bytes(result, &outcome, sizeof outcome);
    if (outcome.passes)
        *BT_PUSH(search->passing) = &search->mutations.list.items[index];
    search->tried++;
    search->work += outcome.work;
    return search->work < MOST_WORK;
}

/* --- Choosing the best of the edits that make the test pass */

/* An edit to a shared subtree counts as larger, since it changes other creatures too. */
static int weight_of(const Mutation *mutation)
{
    enum {
        SHARED = 6
    };
    return mutation->size + (bt_node_is_own(mutation->tree, mutation->node) ? 0 : SHARED);
}

static int by_size(const void *raw_a, const void *raw_b)
{
    const Mutation *a = *(const Mutation *const *)raw_a;
    const Mutation *b = *(const Mutation *const *)raw_b;
    return weight_of(a) != weight_of(b) ? weight_of(a) - weight_of(b) : (int)(a - b);
}

/* Whether two edits change the same field, or move the same node. Such edits count as one
 * suggestion. */
static bool has_same_site(const Mutation *a, const Mutation *b)
{
    return bt_node_json(a->tree, a->node) == bt_node_json(b->tree, b->node) &&
           a->setting_count == b->setting_count &&
           (a->setting_count == 0 || strcmp(a->settings[0].route[0], b->settings[0].route[0]) == 0);
}

static Suggestions choose(RepairSearch *search)
{
    Suggestions suggestions = {.tried = search->tried, .possible = search->mutations.list.count};
    const Mutation **passing = search->passing.items;
    if (passing)
        qsort(passing, (size_t)search->passing.count, sizeof(const Mutation *), by_size);
    for (int i = 0; passing && i < search->passing.count && suggestions.count < MOST_SUGGESTIONS;
         i++) {
        int earlier = 0;
        while (!has_same_site(passing[earlier], passing[i]))
            earlier++;
        const BtEdited edited = earlier == i ? mutation_apply(passing[i]) : (BtEdited){0};
        if (edited.text)
            suggestions.items[suggestions.count++] =
                (Suggestion){bt_duplicate_text(passing[i]->description),
                             bt_tree_file_path(passing[i]->tree, edited.file),
                             bt_tree_file_text(passing[i]->tree, edited.file), edited.text};
    }
    return suggestions;
}

Suggestions suggest_repairs(Game *game, Failure failure, int jobs)
{
    RepairSearch search = {game, failure};
    find_suspects(&search);
    list_mutations(&search);
    jobs_run(
        &(Jobs){"edits", search.mutations.list.count, jobs, &search, try_mutation, take_outcome});
    const Suggestions suggestions = choose(&search);
    for (int i = 0; i < search.suspects.count; i++)
        free(search.suspects.items[i].is_blamed);
    free(search.suspects.items);
    free(search.passing.items);
    mutations_release(&search.mutations);
    return suggestions;
}

void suggestions_release(Suggestions *suggestions)
{
    for (int i = 0; i < suggestions->count; i++) {
        free(suggestions->items[i].description);
        free(suggestions->items[i].text);
    }
}
