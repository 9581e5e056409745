/* One tree's tick, against the same logic written by hand. */
#include "tests/bench/bench.h"
#include "tests/bench/monster.h"

enum {
    ROUNDS = 7,
};

static uint32_t mix(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x7feb352d;
    bits = (bits ^ bits >> 15) * 0x846ca68b;
    return bits ^ bits >> 16;
}

#define ASK(leaf) (monster_##leaf(tick, NULL) == BT_SUCCESS)

static void tick_by_hand(BtTick *tick)
{
    if (ASK(low_hp) && ASK(sees_enemy) && !ASK(cornered)) {
        monster_flee(tick, NULL);
    } else if (ASK(sees_enemy)) {
        if (ASK(adjacent))
            monster_attack(tick, NULL);
        else
            monster_chase(tick, NULL);
    } else if (ASK(heard_noise)) {
        if (ASK(investigate))
            monster_look_around(tick, NULL);
    } else if (ASK(hungry) && ASK(sees_food)) {
        monster_eat(tick, NULL);
    } else if (ASK(smells_prey) && !ASK(low_hp)) {
        monster_track(tick, NULL);
    } else if (ASK(tired)) {
        monster_rest(tick, NULL);
    } else {
        monster_wander(tick, NULL);
    }
}

typedef struct {
    uint32_t agents;
    int32_t ticks;
    uint32_t checksum;
} Workload;

/* By hand if there is no tree. Gives nanoseconds for each agent's tick, or 0 for a wrong checksum.
 */
static double run(const BtTree *tree, BtTrace *trace, Workload load)
{
    const size_t mind_size = tree ? bt_mind_size(tree) : 0;
    Monster *monsters = bt_allocate((int)load.agents, sizeof *monsters);
    char *minds = bt_allocate((int)load.agents, mind_size);
    for (uint32_t a = 0; a < load.agents; a++) {
        monsters[a].story = 2166136261;
        if (tree)
            bt_mind_reset(&(BtAgent){tree, (BtMind *)(minds + a * mind_size)}, a);
    }
    double start = 0;
    BtTick tick = {.agent = {.tree = tree, .trace = trace}};
    for (int32_t turn = 0; turn < load.ticks + 2; turn++) {
        start = turn == 2 ? cpu_time() : start;
        tick.agent.turn = turn;
        for (uint32_t a = 0; a < load.agents; a++) {
            monsters[a].senses = mix(a * 0x9E3779B1 + (((uint32_t)turn + a) >> 3));
            tick.agent.host = &monsters[a];
            tick.agent.mind = (BtMind *)(minds + a * mind_size);
            if (tree)
                bt_tick(&tick.agent);
            else
                tick_by_hand(&tick);
        }
    }
    const double time = (cpu_time() - start) / load.agents / load.ticks;
    uint32_t checksum = 0;
    for (uint32_t a = 0; a < load.agents; a++)
        checksum += mix(monsters[a].story + a);
    free(monsters);
    free(minds);
    return checksum == load.checksum ? time : 0;
}

#define CONDITION_TYPE(leaf, ...) {.name = #leaf, .role = BT_CONDITION, .tick = monster_##leaf},
#define ACTION_TYPE(leaf, ...) {.name = #leaf, .role = BT_ACTION, .tick = monster_##leaf},

TickFigures measure_ticks(void)
{
    static const BtNodeType types[] = {MONSTER_LEAVES(CONDITION_TYPE, ACTION_TYPE)};
    static const Workload loads[] = {
        {10000, 300, 0x4507e8c0}, {1000, 100, 0x76608262}, {100000, 30, 0x09cc2802}};
    BtRegistry *registry = bt_registry_create();
    for (int i = 0; i < BT_COUNT(types); i++)
        bt_registry_add_node(registry, &types[i]);
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    BtTree *tree = bt_tree_load(registry, "tests/bench/monster31.json", diagnostics);
    if (!tree)
        exit(1);
    BtTrace *trace = bt_trace_create(tree);

    double hand[ROUNDS], plain[ROUNDS], traced[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        hand[round] = run(NULL, NULL, loads[0]);
        plain[round] = run(tree, NULL, loads[0]);
        traced[round] = run(tree, trace, loads[0]);
    }
    TickFigures figures = {median(hand, ROUNDS), median(plain, ROUNDS), median(traced, ROUNDS),
                           bt_mind_size(tree), true};
    for (int i = 0; i < BT_COUNT(loads); i++)
        figures.has_right_checksums &= run(NULL, NULL, loads[i]) > 0 &&
                                       run(tree, NULL, loads[i]) > 0 &&
                                       run(tree, trace, loads[i]) > 0;
    printf("monster31, at 10,000 agents (checksums %s)\n",
           figures.has_right_checksums ? "right" : "WRONG");
    print_row("a tick by hand", figures.hand, "ns");
    print_row("a tick of the tree", figures.tree, "ns");
    print_row("the same, traced", figures.traced, "ns");

    bt_trace_destroy(trace);
    bt_tree_destroy(tree);
    bt_diagnostics_destroy(diagnostics);
    bt_registry_destroy(registry);
    return figures;
}
