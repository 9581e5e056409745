/* One tree's tick, against the same logic written by hand. */
#include "tests/bench/bench.h"
#include "tests/bench/monster.h"

#include <sys/stat.h>

enum {
    ROUNDS = 5,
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

static const Workload workloads[] = {
    {10000, 300, 0x4507e8c0}, {1000, 100, 0x76608262}, {100000, 30, 0x09cc2802}};

typedef struct {
    double time; // nanoseconds for each agent's tick
    uint32_t checksum;
} Run;

/* By hand if there is no tree. */
static Run run(const BtTree *tree, BtTrace *trace, Workload load)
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
    return (Run){time, checksum};
}

static double time_checked(const BtTree *tree, BtTrace *trace, Workload load)
{
    const Run result = run(tree, trace, load);
    require(result.checksum == load.checksum, "monster31 gives its checksum");
    return result.time;
}

double time_hand_tick(void)
{
    return time_checked(NULL, NULL, workloads[0]);
}

#define CONDITION_KEY(leaf, ...) {.name = #leaf, .read = monster_read_##leaf},

#define CONDITION_TYPE(leaf, ...) {.name = #leaf, .role = BT_CONDITION, .tick = monster_##leaf},
#define ACTION_TYPE(leaf, ...) {.name = #leaf, .role = BT_ACTION, .tick = monster_##leaf},

static BtRegistry *monster_registry(void)
{
    static const BtNodeType types[] = {MONSTER_LEAVES(CONDITION_TYPE, ACTION_TYPE)};
    static const BtHostKey keys[] = {MONSTER_LEAVES(CONDITION_KEY, SKIP_LEAF)};
    BtRegistry *registry = bt_registry_create();
    for (int i = 0; i < BT_COUNT(types); i++)
        bt_registry_add_node(registry, &types[i]);
    for (int i = 0; i < BT_COUNT(keys); i++)
        bt_registry_add_key(registry, &keys[i]);
    return registry;
}

static BtTree *must_load(BtRegistry *registry, const char *path)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    BtTree *tree = bt_tree_load(registry, path, diagnostics);
    require(tree, path);
    bt_diagnostics_destroy(diagnostics);
    return tree;
}

static void measure_machine(BtRegistry *registry)
{
    const Workload load = {.agents = 10000, .ticks = 50};
    BtTree *ladder = must_load(registry, "tests/bench/ladder.json");
    BtTree *machine = must_load(registry, "tests/bench/machine.json");
    double ladder_times[ROUNDS], machine_times[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        const Run as_ladder = run(ladder, NULL, load);
        const Run as_machine = run(machine, NULL, load);
        require(as_ladder.checksum == as_machine.checksum, "the machine acts as the selector does");
        ladder_times[round] = as_ladder.time;
        machine_times[round] = as_machine.time;
    }
    print_row("four choices by expressions, as a selector", median(ladder_times, ROUNDS), "ns");
    print_row("the same, as a state machine", median(machine_times, ROUNDS), "ns");
    bt_tree_destroy(ladder);
    bt_tree_destroy(machine);
}

/* Unlike `run`, this gives each agent a trace of its own, as a recorder needs. `recorder` may be
 * NULL. */
static double run_with_own_traces(const BtTree *tree, BtRecorder *recorder, Workload load)
{
    Monster *monsters = bt_allocate((int)load.agents, sizeof *monsters);
    BtAgent *agents = bt_allocate((int)load.agents, sizeof *agents);
    for (uint32_t a = 0; a < load.agents; a++)
        agents[a] =
            (BtAgent){tree, bt_mind_create(tree, a), &monsters[a], .trace = bt_trace_create(tree)};
    double start = 0;
    for (int32_t turn = 0; turn < load.ticks + 2; turn++) {
        start = turn == 2 ? cpu_time() : start;
        for (uint32_t a = 0; a < load.agents; a++) {
            monsters[a].senses = mix(a * 0x9E3779B1 + (((uint32_t)turn + a) >> 3));
            agents[a].turn = turn;
            bt_tick(&agents[a]);
            if (recorder)
                bt_record(recorder, &agents[a], a, "monster");
        }
    }
    require(bt_recorder_close(recorder), "the recording is written");
    const double time = (cpu_time() - start) / load.agents / load.ticks;
    for (uint32_t a = 0; a < load.agents; a++) {
        free(agents[a].mind);
        bt_trace_destroy(agents[a].trace);
    }
    free(agents);
    free(monsters);
    return time;
}

void measure_recording(Goals *goals)
{
    const Workload load = {.agents = 1000, .ticks = 1000};
    BtRegistry *registry = monster_registry();
    BtTree *tree = must_load(registry, "tests/bench/monster31.json");
    char *path = temporary_path("monsters.rec");
    double traced[ROUNDS], recorded[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        traced[round] = run_with_own_traces(tree, NULL, load);
        recorded[round] = run_with_own_traces(tree, bt_recorder_open(registry, path), load);
    }
    struct stat file;
    require(stat(path, &file) == 0, path);
    const Cost opening = COST_OF("why", path, "--who", "#500", "--turn", "1000");

    puts("Recording 1,000 agents of monster31 for 1,000 ticks");
    print_row("a tick, with a trace for each agent", median(traced, ROUNDS), "ns");
    print_row("the same, recorded", median(recorded, ROUNDS), "ns");
    print_row("opening that recording, and asking why", opening.time / 1e6, "ms");
    print_row("the memory that takes", opening.mebibytes, "MB");
    goals->record_cost = median(recorded, ROUNDS) / median(traced, ROUNDS);
    goals->record_bytes = (double)file.st_size / load.agents / (load.ticks + 2);
    free(path);
    bt_tree_destroy(tree);
    bt_registry_destroy(registry);
}

void measure_ticks(Goals *goals)
{
    BtRegistry *registry = monster_registry();
    BtTree *tree = must_load(registry, "tests/bench/monster31.json");
    BtTree *with_keys = must_load(registry, "tests/bench/monster-keys.json");
    BtTrace *trace = bt_trace_create(tree);
    for (int i = 0; i < BT_COUNT(workloads); i++) {
        time_checked(NULL, NULL, workloads[i]);
        time_checked(tree, NULL, workloads[i]);
        time_checked(tree, trace, workloads[i]);
        time_checked(with_keys, NULL, workloads[i]);
    }
    puts("Ticks, at 10,000 agents (the checksums are right)");

    double hand[ROUNDS], plain[ROUNDS], traced[ROUNDS], keyed[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        hand[round] = time_hand_tick();
        plain[round] = time_checked(tree, NULL, workloads[0]);
        traced[round] = time_checked(tree, trace, workloads[0]);
        keyed[round] = time_checked(with_keys, NULL, workloads[0]);
    }
    print_row("monster31 by hand", median(hand, ROUNDS), "ns");
    print_row("as a tree", median(plain, ROUNDS), "ns");
    print_row("as a tree, traced", median(traced, ROUNDS), "ns");
    print_row("as a tree whose conditions are keys in expressions", median(keyed, ROUNDS), "ns");
    goals->expr_vs_hand = median(keyed, ROUNDS) / median(hand, ROUNDS);
    goals->tick_vs_hand = median(plain, ROUNDS) / median(hand, ROUNDS);
    goals->trace_cost = median(traced, ROUNDS) / median(plain, ROUNDS);
    goals->mind_bytes = (double)bt_mind_size(tree);

    measure_machine(registry);
    bt_trace_destroy(trace);
    bt_tree_destroy(with_keys);
    bt_tree_destroy(tree);
    bt_registry_destroy(registry);
}
