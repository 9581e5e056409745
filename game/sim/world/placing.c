#include "game/sim/world/placing.h"

#include "game/grid/search.h"
#include "game/sim/world/items.h"
#include "game/sim/world/world.h"

enum {
    SPILL_DISTANCE = 6,
};

void world_set_terrain(World *world, Cell cell, Terrain terrain)
{
    assert(level_contains(world_level(world), cell) && terrain < TERRAIN_COUNT);
    Level *level = world_level(world);
    level->terrain[level_index(level, cell)] = (uint8_t)terrain;
    level->changes = (level->changes + 1) % BT_LARGEST;
    cache_note_terrain(world->cache, cell);
}

void world_set_dark(World *world, Cell cell, bool is_dark)
{
    level_tile(world_level(world), cell)->is_dark = is_dark;
    bitmap_put(&world->cache->darkness, cell, is_dark);
}

Pile apparent_pile(const World *world, Cell cell)
{
    const bool has_body =
        level_contains(world_level(world), cell) && bitmap_has(&world->cache->bodies, cell);
    const bool may_pretend =
        has_body && (bool)cache_occupant(world->cache, cell).has_effective_stats;
    const Species *disguise = may_pretend ? disguise_of(world, world_actor_at(world, cell)) : NULL;
    if (disguise && disguise->kind == KIND_ITEM)
        return (Pile){(uint8_t)item_named(world->cast, disguise->name), .count = 1};
    return level_pile(world_level(world), cell);
}

static void note_pile(World *world, Cell cell)
{
    bitmap_put(&world->cache->piles, cell, apparent_pile(world, cell).count > 0);
    world_note_pile(world, cell);
}

MoveMode move_mode_for(const World *world, const Stats *walker, bool opens_doors)
{
    const int set =
        walker->walks_on ? cast_terrain_set(world->cast, walker->walks_on) : MAX_TERRAIN_SETS;
    if (set >= world->cast->terrain_set_count)
        return opens_doors ? MOVE_THROUGH_DOORS : MOVE_ON_FOOT;
    const MoveMode mode = (MoveMode)(MOVE_AS_LISTED + 2 * set + opens_doors);
    cache_need_ground(world->cache, mode, walker->walks_on, opens_doors);
    return mode;
}

void world_set_pile(World *world, Cell cell, Pile pile)
{
    assert(pile.count <= MAX_STACK);
    level_tile(world_level(world), cell)->pile = pile.count > 0 ? pile : (Pile){0};
    note_pile(world, cell);
}

/* Iterates over the cells that can be walked to from the search's start, nearest first. */
static bool next_cell_around(Search *search, int steps, Cell *cell)
{
    if (!search_settle_next(search, cell))
        return false;
    flood_from(search, *cell, steps);
    return true;
}

static bool add_to_pile(World *world, Cell cell, Pile pile)
{
    const Pile there = level_pile(world_level(world), cell);
    const bool fits = there.item == pile.item && there.is_owned == pile.is_owned &&
                      there.count + pile.count <= MAX_STACK;
    if (!level_is_walkable(world_level(world), cell) || (there.count > 0 && !fits))
        return false;
    pile.count = (uint8_t)(pile.count + there.count);
    world_set_pile(world, cell, pile);
    return true;
}

bool world_drop_pile_within(World *world, Cell near, Pile pile, int steps, Cell *found)
{
    Search *search = &world->cache->search;
    search_start(search, world_ground(world, MOVE_ON_FOOT), near, 0);
    while (next_cell_around(search, steps, found)) {
        if (add_to_pile(world, *found, pile))
            return true;
    }
    return false;
}

bool world_drop_pile(World *world, Cell near, Pile pile)
{
    return world_drop_pile_within(world, near, pile, SPILL_DISTANCE, &near);
}

/* A quick test that ignores walls in between. In a full room, it avoids a search that must fail. */
static bool has_free_cell_near(const World *world, Cell near, int steps)
{
    uint64_t floors[ROW_BITS];
    uint64_t bodies[ROW_BITS];
    assert(2 * steps < ROW_BITS - 1 && level_contains(world_level(world), near));
    const Cell corner = cell_at(near.x - steps, bt_max(near.y - steps, 0));
    const int rows = bt_min(near.y + steps, world_level(world)->height - 1) - corner.y + 1;
    bitmap_rows(&world_ground(world, MOVE_ON_FOOT)->easy, corner, rows, floors);
    bitmap_rows(&world->cache->bodies, corner, rows, bodies);
    uint64_t columns = 0;
    for (int row = 0; row < rows; row++)
        columns |= floors[row] & ~bodies[row];
    return columns % (UINT64_C(1) << (2 * steps + 1)) != 0;
}

bool world_free_cell_within(const World *world, const Stats *walker, Cell near, int steps,
                            Cell *found)
{
    if (!walker->walks_on && !has_free_cell_near(world, near, steps))
        return false;
    // If the walker cannot stand on `near`, search with the ordinary walking rules instead.
    const MoveMode mode =
        can_be_on(world, walker, near) ? move_mode_for(world, walker, false) : MOVE_ON_FOOT;
    Search *search = &world->cache->search;
    search_start(search, world_ground(world, mode), near, 0);
    while (next_cell_around(search, steps, found)) {
        if (can_be_on(world, walker, *found) && !world_actor_at(world, *found))
            return true;
    }
    return false;
}

bool world_free_cell(const World *world, const Stats *walker, Cell near, Cell *found)
{
    return world_free_cell_within(world, walker, near, SPILL_DISTANCE, found);
}

static void note_presence(World *world, const Actor *actor, bool is_present)
{
    if (!(world->is_ghost && is_player(world, actor)))
        cache_note_actor(world->cache, actor, species_of(world, actor),
                         stats_of(world, actor)->senses.hearing, apparent_side(world, actor),
                         is_present);
    if (is_false_item(world, actor))
        note_pile(world, actor->at);
}

void world_place(World *world, Actor *actor, Cell cell)
{
    assert(level_contains(world_level(world), cell));
    actor->at = cell;
    note_presence(world, actor, true);
}

void world_lift(World *world, const Actor *actor)
{
    note_presence(world, actor, false);
}
