/* A pick of cover from three enemies in a cave, against the same search written in C. */
#include "game/grid/line.h"
#include "game/mapgen/digging.h"
#include "game/sim/navigation/walk.h"
#include "game/sim/senses/perceive.h"
#include "game/sim/senses/sight.h"
#include "game/sim/world/placing.h"
#include "tests/bench/bench.h"

enum {
    ROUNDS = 7,
    SIDE = 400,
    SPACING = 20, // so that no hider sees another's enemies
    ENEMIES = 3,
    REACH = 6,
    REPEATS = 5,
};

static BtValue find_cover_by_hand(const World *world, const Actor *actor)
{
    const Values *enemies = perceived_group(world, actor, GROUP_ENEMIES);
    const Cell nearest = actor->percepts[PERCEPT_ENEMY].value.place;
    BtValue best = bt_unset();
    double best_score = 0;
    for (int y = actor->at.y - REACH; y <= actor->at.y + REACH; y++) {
        for (int x = actor->at.x - REACH; x <= actor->at.x + REACH; x++) {
            const Cell spot = cell_at(x, y);
            bool is_cover = level_is_walkable(world_level(world), spot);
            for (int i = 0; is_cover && i < enemies->count; i++)
                is_cover = !world_line_is_clear(world, enemies->items[i].place, spot);
            const int steps = is_cover ? count_steps(world, actor, actor->at, spot) : UNREACHED;
            if (steps == UNREACHED)
                continue;
            const double score = -steps + cell_distance(spot, nearest) / 2.0;
            const bool is_nearer =
                cell_distance(actor->at, spot) < cell_distance(actor->at, best.place);
            if (best.kind == BT_UNSET || score > best_score || (score == best_score && is_nearer)) {
                best = bt_place(spot);
                best_score = score;
            }
        }
    }
    return best;
}

static BtValue find_cover_by_tree(World *world, Actor *actor)
{
    const BtAgent agent = AGENT_OF(world, actor, NULL);
    bt_tick(&agent);
    return bt_board_get(&agent, 1).value;
}

/* A hider that cannot be given all its enemies is taken away again. */
static void add_hider(World *world, Cell cell, int hider, int seeker, BtRandom *random)
{
    if (!level_is_walkable(world_level(world), cell))
        return;
    const ActorId id = world_spawn(world, hider, cell, 0)->id;
    int enemies = 0;
    for (int tries = 0; tries < 100 && enemies < ENEMIES; tries++) {
        const int across = bt_random_below(random, 17) - 8;
        const Cell spot = cell_at(cell.x + across, cell.y + bt_random_below(random, 17) - 8);
        if (level_is_walkable(world_level(world), spot) && !world_actor_at(world, spot) &&
            sees_cell(world, world_actor(world, id), spot))
            enemies += world_spawn(world, seeker, spot, 0) != NULL;
    }
    if (enemies < ENEMIES)
        world_remove(world, world_actor(world, id));
    else
        perceive(world, world_actor(world, id));
}

static World *make_cave(ContentStore *content, int *hider)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    *hider = content_load(content, NO_SPECIES, "tests/bench/cover/hider.json", diagnostics);
    const int seeker =
        content_load(content, NO_SPECIES, "tests/bench/cover/seeker.json", diagnostics);
    require(bt_diagnostics_count(diagnostics) == 0, "the hider and the seeker load");
    bt_diagnostics_destroy(diagnostics);

    BtRandom random = {1};
    World *world = world_create(content_cast(content), 1);
    *BT_PUSH(world->levels) = level_create(SIDE, SIDE);
    dig_cave(world_level(world), &random, (CaveRules){.floor_percent = 57, .rounds = 3});
    world_index(world);
    for (int y = SPACING / 2; y < SIDE; y += SPACING) {
        for (int x = SPACING / 2; x < SIDE; x += SPACING)
            add_hider(world, cell_at(x, y), *hider, seeker, &random);
    }
    return world;
}

/* Nanoseconds for each pick. `checksum` is of the places that were picked. */
static double time_picks(World *world, int hider, bool is_by_hand, uint64_t *checksum)
{
    int picks = 0;
    *checksum = 0;
    const double start = cpu_time();
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        EACH_ACTOR (actor, world) {
            if (actor->species != hider)
                continue;
            const BtValue cover =
                is_by_hand ? find_cover_by_hand(world, actor) : find_cover_by_tree(world, actor);
            *checksum = *checksum * 31 + (uint64_t)(cover.place.y * SIDE + cover.place.x);
            picks++;
        }
    }
    return (cpu_time() - start) / picks;
}

void measure_picks(Goals *goals)
{
    ContentStore *content = content_create(mounts_for_map(NULL, NULL));
    int hider = NO_SPECIES;
    World *world = make_cave(content, &hider);
    double hand[ROUNDS], tree[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t by_hand = 0, by_tree = 0;
        hand[round] = time_picks(world, hider, true, &by_hand);
        tree[round] = time_picks(world, hider, false, &by_tree);
        require(by_hand == by_tree && by_hand != 0, "the pick finds the cover that the C does");
    }
    puts("Cover from three enemies, among the cells within 6 (both find the same)");
    print_row("by hand", median(hand, ROUNDS) / 1000, "us");
    print_row("as a pick", median(tree, ROUNDS) / 1000, "us");
    goals->pick_vs_hand = median(tree, ROUNDS) / median(hand, ROUNDS);
    world_destroy(world);
    content_destroy(content);
}
