/* The game's horde, with its dead replaced. */
#include "game/content/file_kinds.h"
#include "game/files/folders.h"
#include "game/mapgen/mapgen.h"
#include "game/sim/rules/turn.h"
#include "game/sim/world/placing.h"
#include "tests/bench/bench.h"

#include <sys/resource.h>

enum {
    WARM_UP_TURNS = 5,
    ROUNDS = 7,
    SMALL_TURNS = 3, // in each round
};

typedef struct {
    ContentStore *content;
    World *world;
    int size;
    BtRandom random;
} Crowd;

/* Nanoseconds for each creature's whole turn. */
static double time_turn(Crowd *crowd)
{
    const double start = cpu_time();
    world_play_turn(crowd->world, (Action){.kind = ACTION_WAIT});
    horde_top_up(crowd->world, crowd->size, &crowd->random);
    return (cpu_time() - start) / crowd->size;
}

static double time_turns(Crowd *crowd)
{
    double samples[SMALL_TURNS];
    for (int turn = 0; turn < SMALL_TURNS; turn++)
        samples[turn] = time_turn(crowd);
    return median(samples, SMALL_TURNS);
}

/* A cast that never changes, so that figures can be compared between releases. */
static const char released_trees[] = "tests/releases/0.1/trees";

/* At war, it is the game's horde. Otherwise, only its natural enemies fight. */
static Crowd gather(const char *trees, int size, bool is_at_war, Tiers tiers)
{
    ContentStore *content = content_create((Mounts){0});
    mounts_add(&content->mounts, MOUNT_FOLDER, trees);
    Paths things = {0}; // for the items that they carry
    list_json_files(&things, "trees/things", false);
    for (int i = 0; i < things.count; i++) {
        if (!file_describes(&content->mounts, things.items[i], KIND_CREATURE))
            mounts_add(&content->mounts, MOUNT_FILE, things.items[i]);
    }
    paths_release(&things);
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    require(is_at_war ? horde_load(content, diagnostics)
                      : content_need_all(content, KIND_CREATURE, diagnostics),
            "the cast loads");
    bt_diagnostics_destroy(diagnostics);
    Crowd crowd = {content, horde_start(content_cast(content), 1, size), size, .random = {1}};
    crowd.world->tiers = tiers;
    for (int turn = 0; turn < WARM_UP_TURNS; turn++)
        time_turn(&crowd);
    return crowd;
}

static void disperse(Crowd *crowd)
{
    world_destroy(crowd->world);
    content_destroy(crowd->content);
}

/* Any noise rouses a far creature, so the gain depends on how quiet the world is. */
static void measure_tiers(bool is_at_war)
{
    Crowd plain = gather(released_trees, 10000, is_at_war, (Tiers){0});
    Crowd tiered =
        gather(released_trees, 10000, is_at_war, (Tiers){.near = 16, .far = 40, .every = 4});
    double plain_turn[ROUNDS], tiered_turn[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        plain_turn[round] = time_turn(&plain);
        tiered_turn[round] = time_turn(&tiered);
    }
    print_row(is_at_war ? "a turn with tick rates by distance, over one without"
                        : "the same, with no war",
              median(tiered_turn, ROUNDS) / median(plain_turn, ROUNDS), "");
    disperse(&plain);
    disperse(&tiered);
}

/* Each round takes away a thousand creatures, and times their replacing. */
static void measure_upkeep(Crowd *crowd)
{
    enum {
        SPAWNS = 1000
    };
    World *world = crowd->world;
    double spawns[ROUNDS], snapshots[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        int removed = 0;
        EACH_ACTOR (actor, world) {
            if (!is_player(world, actor) && removed++ < SPAWNS)
                world_remove(world, actor);
        }
        const int32_t spawned = world->spawned;
        double start = cpu_time();
        horde_top_up(world, crowd->size, &crowd->random);
        spawns[round] = (cpu_time() - start) / (world->spawned - spawned);

        start = cpu_time();
        World *snapshot = world_snapshot(world);
        snapshots[round] = cpu_time() - start;
        world_destroy(snapshot);
    }
    print_row("spawning one creature among 10,000", median(spawns, ROUNDS), "ns");
    print_row("a snapshot of them", median(snapshots, ROUNDS) / 1e6, "ms");
    print_row("its size", (double)world_size(world) / (1024 * 1024), "MB");
}

void measure_crowds(Goals *goals)
{
    puts("The crowd");
    Crowd small = gather(released_trees, 10000, true, (Tiers){0});
    Crowd large = gather(released_trees, 100000, true, (Tiers){0});
    Crowd shipped = gather("trees", 10000, true, (Tiers){0});
    double hand[ROUNDS], small_turn[ROUNDS], large_turn[ROUNDS], shipped_turn[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        hand[round] = time_hand_tick();
        small_turn[round] = time_turns(&small);
        shipped_turn[round] = time_turns(&shipped);
        large_turn[round] = time_turn(&large);
    }
    const double turn = median(small_turn, ROUNDS);
    print_row("a turn of 10,000 creatures", turn * small.size / 1e6, "ms");
    print_row("a turn of 100,000", median(large_turn, ROUNDS) * large.size / 1e6, "ms");
    print_row("a turn of 10,000 of today's cast", median(shipped_turn, ROUNDS) * shipped.size / 1e6,
              "ms");
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    print_row("peak memory, with those crowds", (double)usage.ru_maxrss / 1024, "MB");
    goals->turn_vs_hand = turn / median(hand, ROUNDS);
    goals->cast_vs_hand = median(shipped_turn, ROUNDS) / median(hand, ROUNDS);
    goals->scale_10x = 10 * median(large_turn, ROUNDS) / turn;

    measure_upkeep(&small);
    disperse(&small);
    disperse(&large);
    disperse(&shipped);
    measure_tiers(true);
    measure_tiers(false);
}
