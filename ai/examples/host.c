/* A whole host for the library: a miner who digs until tired.
 *
 *     cc host.c $(pkg-config --cflags --libs bestiary-ai) -o host && ./host miner.json */
#include <bestiary/ai.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int gold, fatigue;
    bool holds_pick;
} Miner;

typedef struct {
    int32_t effort;
} WorkArgs;

/* The tick function of the `work` leaf. A negative effort means that the miner rests. */
static BtStatus work(BtTick *tick, const void *raw)
{
    const WorkArgs *args = raw;
    Miner *miner = tick->agent.host;
    if (miner->fatigue + args->effort < 0)
        return bt_fail(tick, "it is fully rested");
    miner->fatigue += args->effort;
    miner->gold += args->effort > 0;
    bt_spend_turn(tick);
    return BT_RUNNING;
}

/* Called when the leaf starts running, after the halt of any leaf that it interrupted. */
static void start_work(BtTick *tick, const void *args)
{
    ((Miner *)tick->agent.host)->holds_pick = ((const WorkArgs *)args)->effort > 0;
}

static void halt_work(BtTick *tick, const void *args)
{
    (void)args;
    ((Miner *)tick->agent.host)->holds_pick = false;
}

static const BtNodeType work_leaf = {
    .name = "work",
    .tick = work,
    .start = start_work,
    .halt = halt_work,
    .spends_turn = true,
    .args_size = sizeof(WorkArgs),
    .params = (const BtParam[]){BT_INTEGER(WorkArgs, effort, .required = true, .min = -9), {0}},
};

/* A key that trees can read. */
static BtBelief read_fatigue(void *host, int id)
{
    (void)id;
    return (BtBelief){.value = bt_number(((const Miner *)host)->fatigue)};
}

static const BtHostKey fatigue_key = {.name = "fatigue", .read = read_fatigue};

static void play(const BtTree *tree)
{
    Miner miner = {0};
    BtAgent agent = {.tree = tree, .host = &miner, .trace = bt_trace_create(tree)};
    agent.mind = bt_mind_create(tree, 1);
    for (agent.turn = 1; agent.turn <= 6; agent.turn++) {
        bt_tick(&agent);
        char *why = bt_explain_tick(&agent);
        printf("Turn %d, %d gold: %s.%s\n", agent.turn, miner.gold, why,
               miner.holds_pick ? " Clink!" : "");
        free(why);
    }
    char *saved = bt_mind_save(&agent);
    printf("Its mind: %s\n", saved);
    free(saved);
    free(agent.mind);
    bt_trace_destroy(agent.trace);
}

int main(int argc, char **argv)
{
    BtRegistry *registry = bt_registry_create();
    if (!bt_registry_add_node(registry, &work_leaf) ||
        !bt_registry_add_key(registry, &fatigue_key)) {
        fprintf(stderr, "%s\n", bt_registry_refusal(registry));
        abort();
    }

    if (argc > 1 && strcmp(argv[1], "--nodes") == 0) { // for the tools: bestiary check --nodes FILE
        char *vocabulary = bt_vocabulary_to_json(registry, NULL);
        puts(vocabulary);
        free(vocabulary);
        bt_registry_destroy(registry);
        return EXIT_SUCCESS;
    }

    BtDiagnostics *problems = bt_diagnostics_create();
    BtTree *tree = bt_tree_load(registry, argc > 1 ? argv[1] : "miner.json", problems);
    if (tree)
        bt_tree_check(tree, problems);
    for (int i = 0; i < bt_diagnostics_count(problems); i++)
        fprintf(stderr, "%s\n", bt_diagnostics_get(problems, i)->text);
    const int status = tree ? EXIT_SUCCESS : EXIT_FAILURE;
    if (tree)
        play(tree);

    bt_tree_destroy(tree);
    bt_diagnostics_destroy(problems);
    bt_registry_destroy(registry);
    return status;
}
