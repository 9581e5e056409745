#include "game/sim/world.h"

#include "game/sim/walk.h"

#include <assert.h>

const char *const outcome_names[] = {"playing", "won", "died", NULL};

enum {
    SPILL_DISTANCE = 6,
};

World *world_create(const Cast *cast, uint64_t seed)
{
    World *world = bt_allocate(1, sizeof *world);
    world->cast = cast;
    world->seed = seed;
    return world;
}

World *world_snapshot(const World *world)
{
    World *copy = bt_duplicate(world, 1, sizeof *world);
    copy->scratch = NULL;
    copy->watcher = NULL;
    copy->levels.items = bt_allocate(world->levels.count, sizeof(Level));
    copy->levels.capacity = world->levels.count;
    for (int i = 0; i < world->levels.count; i++)
        copy->levels.items[i] = level_copy(&world->levels.items[i]);
    copy->actors.items = bt_duplicate(world->actors.items, world->actors.count, sizeof(Actor));
    copy->actors.capacity = world->actors.count;
    copy->minds = bt_duplicate(world->minds, world->actors.count, world->cast->mind_size);
    copy->pack_keys.items =
        bt_duplicate(world->pack_keys.items, world->pack_keys.count, sizeof(PackKey));
    copy->pack_keys.capacity = world->pack_keys.count;
    return copy;
}

static void scratch_destroy(Scratch *scratch)
{
    if (!scratch)
        return;
    free(scratch->occupants);
    free(scratch->species);
    free(scratch->regions[0]);
    free(scratch->regions[1]);
    bitmap_release(&scratch->bodies);
    bitmap_release(&scratch->piles);
    bitmap_release(&scratch->doors);
    bt_search_release(&scratch->search);
    bt_search_release(&scratch->second_search);
    free(scratch);
}

void world_destroy(World *world)
{
    if (!world)
        return;
    for (int i = 0; i < world->levels.count; i++)
        level_release(&world->levels.items[i]);
    free(world->levels.items);
    free(world->actors.items);
    free(world->minds);
    free(world->pack_keys.items);
    scratch_destroy(world->scratch);
    free(world);
}

size_t world_size(const World *world)
{
    size_t size = sizeof *world + (size_t)world->pack_keys.count * sizeof(PackKey) +
                  (size_t)world->actors.count * (sizeof(Actor) + world->cast->mind_size);
    for (int i = 0; i < world->levels.count; i++) {
        const Level *level = &world->levels.items[i];
        size += sizeof *level + (size_t)level_size(level) * (1 + sizeof(Tile));
    }
    return size;
}

void world_index(World *world)
{
    const Level *level = world_level(world);
    scratch_destroy(world->scratch);
    Scratch *scratch = world->scratch = bt_allocate(1, sizeof *scratch);
    scratch->grid = level_grid(level);
    scratch->occupants = bt_allocate(level_size(level), sizeof *scratch->occupants);
    scratch->species = bt_allocate(level_size(level), sizeof *scratch->species);
    bitmap_reset(&scratch->bodies, level->width, level->height);
    bitmap_reset(&scratch->piles, level->width, level->height);
    bitmap_reset(&scratch->doors, level->width, level->height);
    for (int y = 0; y < level->height; y++) {
        for (int x = 0; x < level->width; x++) {
            const Cell cell = bt_place_at(x, y);
            if (level_tile(level, cell)->pile.count > 0)
                bitmap_put(&scratch->piles, cell, true);
            if (terrain_info[level_terrain(level, cell)].is_door)
                bitmap_put(&scratch->doors, cell, true);
        }
    }
    EACH_ACTOR (actor, world)
        world_place(world, actor, actor->at);
}

Actor *world_actor(const World *world, ActorId id)
{
    const int slot = actor_slot(id);
    const bool exists = id != 0 && slot < world->actors.count && world->actors.items[slot].id == id;
    return exists ? &world->actors.items[slot] : NULL;
}

Actor *world_player(const World *world)
{
    return world_actor(world, world->player);
}

Actor *world_killer(const World *world)
{
    const BtValue attacker = world_player(world)->percepts[PERCEPT_ATTACKER].value;
    return attacker.kind == BT_ENTITY ? world_actor(world, attacker.entity.id) : NULL;
}

Actor *world_next_actor(const World *world, const Actor *previous)
{
    for (int slot = previous ? actor_slot(previous->id) + 1 : 0; slot < world->actors.count;
         slot++) {
        Actor *actor = &world->actors.items[slot];
        if (actor->body != BODY_DEAD && actor->level == world->level)
            return actor;
    }
    return NULL;
}

const char *actor_name(const World *world, const Actor *actor)
{
    return actor->name ? bt_registry_text_of(world->cast->registry, actor->name)
                       : species_of(world, actor)->name;
}

int world_hour(const World *world)
{
    return (world->first_hour + world->turn / TURNS_PER_HOUR) % HOURS_PER_DAY;
}

BtAgent self_agent(Self *self, BtTrace *trace)
{
    const World *world = self->world;
    return (BtAgent){
        .tree = species_of(world, self->actor)->tree,
        .mind =
            (BtMind *)(world->minds + (size_t)actor_slot(self->actor->id) * world->cast->mind_size),
        .host = self,
        .trace = trace,
        .turn = world->turn,
    };
}

void world_emit(const World *world, Event event)
{
    if (world->watcher && world->watcher->event)
        world->watcher->event(world->watcher->context, world, &event);
}

void world_set_terrain(World *world, Cell cell, Terrain terrain)
{
    Level *level = world_level(world);
    forget_stale_regions(world, cell, terrain);
    level->terrain[level_index(level, cell)] = (uint8_t)terrain;
    level->changes = (level->changes + 1) % BT_LARGEST;
    bitmap_put(&world->scratch->doors, cell, terrain_info[terrain].is_door);
}

void world_set_pile(World *world, Cell cell, Pile pile)
{
    level_tile(world_level(world), cell)->pile = pile.count > 0 ? pile : (Pile){0};
    bitmap_put(&world->scratch->piles, cell, pile.count > 0);
}

/* The walkable cells around `near`, nearest first. */
static const BtPlaces *cells_around(const World *world, Cell near)
{
    BtSearch *search = &world->scratch->search;
    const BtCosts costs = walking_costs(false);
    bt_flood(search, world_grid(world), &costs, near, SPILL_DISTANCE);
    return &search->settled;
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

bool world_drop_pile(World *world, Cell near, Pile pile)
{
    if (add_to_pile(world, near, pile))
        return true;
    const BtPlaces *cells = cells_around(world, near);
    for (int i = 0; i < cells->count; i++) {
        if (add_to_pile(world, cells->items[i], pile))
            return true;
    }
    return false;
}

bool world_free_cell(const World *world, Cell near, Cell *found)
{
    const BtPlaces *cells = cells_around(world, near);
    for (int i = 0; i < cells->count; i++) {
        *found = cells->items[i];
        if (level_is_walkable(world_level(world), *found) && !world_actor_at(world, *found))
            return true;
    }
    return false;
}

static void set_occupant(World *world, const Actor *actor, int32_t occupant)
{
    if (world->is_ghost && is_player(world, actor))
        return;
    int32_t *entry = &world->scratch->occupants[level_index(world_level(world), actor->at)];
    assert((*entry == 0) != (occupant == 0));
    *entry = occupant;
    world->scratch->species[level_index(world_level(world), actor->at)] = (uint16_t)actor->species;
    bitmap_put(&world->scratch->bodies, actor->at, occupant > 0);
}

void world_place(World *world, Actor *actor, Cell cell)
{
    actor->at = cell;
    set_occupant(world, actor, actor_slot(actor->id) + 1);
}

void world_lift(World *world, const Actor *actor)
{
    set_occupant(world, actor, 0);
}
