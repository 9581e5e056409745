/* A cave full of the shipped cast, with every faction at war, in which the dead are replaced. */
#include "game/sim/turn.h"
#include "tests/bench/bench.h"

#include <math.h>
#include <string.h>

enum {
    WARM_UP_TURNS = 5,
};

/* Noise, smoothed until about seven cells in ten are floor. */
static Level make_cave(int side, BtRandom *random)
{
    Level level = level_create(side, side);
    for (int i = 0; i < side * side; i++)
        level.terrain[i] = bt_random_below(random, 100) < 57 ? TERRAIN_FLOOR : TERRAIN_WALL;
    for (int round = 0; round < 3; round++) {
        Level before = level_copy(&level);
        for (int i = 0; i < side * side; i++) {
            int walls = before.terrain[i] == TERRAIN_WALL;
            for (int direction = 0; direction < BT_DIRECTIONS; direction++)
                walls += level_terrain(&before, bt_step(bt_place_at(i % side, i / side),
                                                        direction)) == TERRAIN_WALL;
            level.terrain[i] = walls >= 5 ? TERRAIN_WALL : TERRAIN_FLOOR;
        }
        level_release(&before);
    }
    return level;
}

static const Cast *cast_at_war(Library *library)
{
    BtDiagnostics *diagnostics = bt_diagnostics_create();
    Paths names = library_creature_names(library);
    for (int i = 0; i < names.count; i++)
        library_need(library, names.items[i], (BtPosition){.path = ""}, diagnostics);
    for (int a = 1; a < library->latest.count; a++) {
        for (int b = 1; b < a; b++) {
            if (strcmp(library->latest.items[a]->faction, library->latest.items[b]->faction) != 0)
                library_add_feud(library, library->latest.items[a]->faction,
                                 library->latest.items[b]->faction);
        }
    }
    paths_release(&names);
    bt_diagnostics_destroy(diagnostics);
    return library_cast(library);
}

static void top_up(World *world, int creatures, BtRandom *random)
{
    int alive = 0;
    EACH_ACTOR (actor, world)
        alive++;
    const Level *level = world_level(world);
    while (alive < creatures) {
        const int index = bt_random_below(random, level->width * level->height);
        const Cell cell = bt_place_at(index % level->width, index / level->width);
        if (!level_is_walkable(level, cell) || world_actor_at(world, cell))
            continue;
        // A pack is a neighbourhood, not the whole map.
        const BtSymbol pack = bt_hash((uint64_t)cell.x / 32, (uint64_t)cell.y / 32);
        world_spawn(world, 1 + bt_random_below(random, world->cast->count - 1), cell, pack);
        alive++;
    }
}

double measure_crowd(int creatures, int turns)
{
    BtRandom random = {1};
    Library *library = library_create(creature_folders(NULL, NULL));
    World *world = world_create(cast_at_war(library), 1);
    const int side = (int)(512 * sqrt(creatures / 10000.0));
    *BT_PUSH(world->levels) = make_cave(side, &random);
    world_index(world);
    printf("A crowd of %d, in a cave of %dx%d\n", creatures, side, side);
    double start = cpu_time();
    top_up(world, creatures, &random);
    print_row("spawning one", (cpu_time() - start) / creatures, "ns");

    double *samples = bt_allocate(turns, sizeof *samples);
    for (int turn = -WARM_UP_TURNS; turn < turns; turn++) {
        start = cpu_time();
        world_play_turn(world, (Action){.kind = ACTION_WAIT});
        top_up(world, creatures, &random);
        samples[turn < 0 ? 0 : turn] = cpu_time() - start;
    }
    const double turn_time = median(samples, turns);
    print_row("a turn of the world", turn_time / 1e6, "ms");
    print_row("a creature's share of it", turn_time / creatures, "ns");
    free(samples);
    world_destroy(world);
    library_destroy(library);
    return turn_time / creatures;
}
