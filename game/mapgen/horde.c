#include "game/mapgen/mapgen.h"

#include "game/mapgen/digging.h"
#include "game/sim/rules/turn.h"
#include "game/sim/world/placing.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    LEAST_SIDE = 32,
    PACK_SIDE = 32, // the creatures that start in one square of this width form a pack
};

bool horde_load(ContentStore *content, BtDiagnostics *diagnostics)
{
    if (!content_need_all(content, KIND_CREATURE, diagnostics))
        return false;
    for (int a = PLAYER_SPECIES + 1; a < content->latest.count; a++) {
        for (int b = PLAYER_SPECIES + 1; b < a; b++) {
            const char *one = content->latest.items[a]->faction;
            const char *other = content->latest.items[b]->faction;
            if (strcmp(one, other) != 0 && content->latest.items[a]->kind == KIND_CREATURE &&
                content->latest.items[b]->kind == KIND_CREATURE)
                content_add_feud(content, one, other);
        }
    }
    return true;
}

/* Makes a square cave in which about 70% of the cells are floor. */
static Level make_cave(int side, BtRandom *random)
{
    Level level = level_create(side, side);
    dig_cave(&level, random, (CaveRules){.floor_percent = 57, .rounds = 3});
    level.terrain[side / 2 * side + side / 2] = TERRAIN_FLOOR; // for the player
    return level;
}

/* Picks a free cell for actor number `slot` of `slots`. Later actors go further down the level, so
 * that the actor array is roughly in row order, as it is for a map file. */
static Cell cell_for_slot(const World *world, int slot, int slots, BtRandom *random)
{
    const Level *level = world_level(world);
    const int start = (int)((int64_t)level_size(level) * slot / slots);
    for (int range = level->width;; range += level->width) {
        const Cell cell =
            level_cell(level, (start + bt_random_below(random, range)) % level_size(level));
        if (level_is_walkable(level, cell) && !world_actor_at(world, cell))
            return cell;
    }
}

static int any_creature(const Cast *cast, BtRandom *random)
{
    for (;;) {
        const int species = PLAYER_SPECIES + 1 + bt_random_below(random, cast->count - 1);
        if (cast->species[species]->kind == KIND_CREATURE)
            return species;
    }
}

void horde_top_up(World *world, int creatures, BtRandom *random)
{
    int missing = creatures;
    EACH_ACTOR (actor, world)
        missing -= !is_player(world, actor) && !is_object(world, actor);
    for (; missing > 0; missing--) {
        const Cell cell = cell_for_slot(world, world_next_slot(world), creatures, random);
        char pack[32];
        snprintf(pack, sizeof pack, "band %d,%d", cell.x / PACK_SIDE, cell.y / PACK_SIDE);
        const int species = any_creature(world->cast, random);
        world_spawn(world, species, cell, bt_registry_text(world->cast->registry, pack).symbol);
    }
}

World *horde_start(const Cast *cast, uint64_t seed, int creatures)
{
    BtRandom random = {seed};
    const int side = (int)fmax(LEAST_SIDE, 512 * sqrt(creatures / 10000.0));
    World *world = world_create(cast, seed);
    world->first_hour = 8;
    world->is_ghost = true;
    *BT_PUSH(world->levels) = make_cave(side, &random);
    world_index(world);
    world_spawn(world, PLAYER_SPECIES, cell_at(side / 2, side / 2), 0);
    horde_top_up(world, creatures, &random);
    world_begin(world);
    return world;
}
