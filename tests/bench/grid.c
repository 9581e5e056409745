/* The grid's algorithms beside a peer's, on the crowd's cave and on a level of the dungeon. */
#include "tests/bench/grid.h"

#include "ai/base/random.h"
#include "game/grid/search.h"
#include "game/sim/world/placing.h"
#include "tests/bench/bench.h"

enum {
    ROUNDS = 3,
    PAIRS = 200,
};

typedef struct {
    const World *world;
    Search search;
} State;

static void *create(const World *world)
{
    return bt_duplicate(&(State){.world = world}, 1, sizeof(State));
}

static void destroy(void *raw)
{
    search_release(&((State *)raw)->search);
    free(raw);
}

static int count_seen(void *raw, Cell from)
{
    const World *world = ((State *)raw)->world;
    int seen = 0;
    EACH_NEAR (cell, &world->cache->bodies, from, SIGHT_RADIUS)
        seen += world_line_is_clear(world, from, cell);
    return seen;
}

static int path_length(void *raw, Cell from, Cell to)
{
    State *state = raw;
    uint8_t steps[PLAN_STEPS];
    const PathQuery query = {from, .goal = {.place = to}};
    return find_path(&state->search, world_ground(state->world, MOVE_ON_FOOT), &query, &to)
               ? search_trace(&state->search, to, steps, PLAN_STEPS)
               : 0;
}

static int fill_field(void *raw, Cell from, Cell to)
{
    State *state = raw;
    flood_fill(&state->search, world_ground(state->world, MOVE_ON_FOOT), from, UNREACHED);
    return search_cost(&state->search, to);
}

static const Contender own = {"ours", create, destroy, count_seen, path_length, fill_field};

typedef enum {
    JOB_SIGHT,
    JOB_PATH,
    JOB_FIELD,
} JobKind;

typedef struct {
    const char *title;
    JobKind kind;
    int distance; // the most steps between the ends of a pair
    int calls;
} Job;

typedef struct {
    Cell from, to;
} Pair;

/* Each starts where a creature stands, and has a way to its end. */
static void draw_pairs(const World *world, int distance, Pair pairs[PAIRS])
{
    BtRandom random = {1};
    Search search = {0};
    for (int i = 0; i < PAIRS;) {
        const Actor *actor = &world->actors.items[bt_random_below(&random, world->actors.count)];
        if (actor->level != world->level)
            continue;
        flood_fill(&search, world_ground(world, MOVE_ON_FOOT), actor->at, distance);
        pairs[i++] =
            (Pair){actor->at, search.settled.items[bt_random_below(&random, search.settled.count)]};
    }
    search_release(&search);
}

/* Returns microseconds a call, and the sum of the answers. */
static double time_job(const Contender *contender, void *state, const Job *job, const Pair *pairs,
                       long *sum)
{
    *sum = 0;
    const double start = cpu_time();
    for (int i = 0; i < job->calls; i++) {
        const Pair pair = pairs[i % PAIRS];
        *sum += job->kind == JOB_SIGHT  ? contender->count_seen(state, pair.from)
                : job->kind == JOB_PATH ? contender->find_path(state, pair.from, pair.to)
                                        : contender->fill_field(state, pair.from, pair.to);
    }
    return (cpu_time() - start) / job->calls / 1000;
}

static void hold_contest(const World *world, const Job *job)
{
    const Contender *contenders[] = {&own, &peer};
    const int count = peer.name ? 2 : 1;
    Pair pairs[PAIRS];
    draw_pairs(world, job->distance, pairs);
    void *states[2] = {own.create(world), peer.name ? peer.create(world) : NULL};
    double times[2][ROUNDS];
    long sums[2] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < count; i++)
            times[i][round] = time_job(contenders[i], states[i], job, pairs, &sums[i]);
    }
    printf("  %-44s", job->title);
    for (int i = 0; i < count; i++) {
        printf(" %s %9.2f us", contenders[i]->name, median(times[i], ROUNDS));
        contenders[i]->destroy(states[i]);
    }
    putchar('\n');
    // Their rules differ a little at corners, so their answers do too.
    require(count == 1 || labs(sums[0] - sums[1]) <= sums[0] / 4,
            "the contenders did the same job");
}

void measure_grid(BT_UNUSED Goals *goals)
{
    static const Job in_cave[] = {
        {"cave: whom a creature sees", JOB_SIGHT, 1, 10000},
        {"cave: a path of up to 15 steps", JOB_PATH, 15, 400},
        {"cave: a path of up to 100 steps", JOB_PATH, 100, 100},
        {"cave: a distance field of all 512x512", JOB_FIELD, 100, 2},
    };
    static const Job in_dungeon[] = {
        {"dungeon: whom a creature sees", JOB_SIGHT, 1, 10000},
        {"dungeon: a path of up to 60 steps", JOB_PATH, 60, 2000},
        {"dungeon: a distance field of all 64x26", JOB_FIELD, 60, 400},
    };
    puts(peer.name ? "The grid" : "The grid (install libtcod-dev to see it beside libtcod)");
    Game *game = must_open((GameOptions){.horde = 10000, .seed = 1});
    for (int i = 0; i < BT_COUNT(in_cave); i++)
        hold_contest(game_world(game), &in_cave[i]);
    game_close(game);

    game = must_open((GameOptions){.is_dungeon = true, .seed = 1});
    World *world = game_world(game);
    for (int i = 0; i < level_size(world_level(world)); i++) {
        const Cell cell = level_cell(world_level(world), i);
        if (level_has_shut_door(world_level(world), cell))
            world_set_terrain(world, cell, TERRAIN_OPEN_DOOR);
    }
    for (int i = 0; i < BT_COUNT(in_dungeon); i++)
        hold_contest(world, &in_dungeon[i]);
    game_close(game);
}
