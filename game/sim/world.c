#include "game/sim/world.h"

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
    scratch_destroy(world->scratch);
    world->scratch = scratch_create(world_level(world));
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
    level->terrain[level_index(level, cell)] = (uint8_t)terrain;
    level->changes = (level->changes + 1) % BT_LARGEST;
    scratch_note_terrain(world->scratch, cell);
}

void world_set_dark(World *world, Cell cell, bool is_dark)
{
    level_tile(world_level(world), cell)->is_dark = is_dark;
    bt_bitmap_put(&world->scratch->darkness, cell, is_dark);
}

void world_set_pile(World *world, Cell cell, Pile pile)
{
    level_tile(world_level(world), cell)->pile = pile.count > 0 ? pile : (Pile){0};
    bt_bitmap_put(&world->scratch->piles, cell, pile.count > 0);
}

/* Goes through the cells that can be walked to from where the search began, nearest first. */
static bool next_cell_around(BtSearch *search, Cell *cell)
{
    if (!bt_search_settle_next(search, cell))
        return false;
    bt_flood_from(search, *cell, SPILL_DISTANCE);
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

bool world_drop_pile(World *world, Cell near, Pile pile)
{
    BtSearch *search = &world->scratch->search;
    bt_search_start(search, world_ground(world, GOING_ON_FOOT), near, 0);
    for (Cell cell; next_cell_around(search, &cell);) {
        if (add_to_pile(world, cell, pile))
            return true;
    }
    return false;
}

bool world_free_cell(const World *world, Cell near, Cell *found)
{
    BtSearch *search = &world->scratch->search;
    bt_search_start(search, world_ground(world, GOING_ON_FOOT), near, 0);
    while (next_cell_around(search, found)) {
        if (level_is_walkable(world_level(world), *found) && !world_actor_at(world, *found))
            return true;
    }
    return false;
}

static void note_presence(World *world, const Actor *actor, bool is_present)
{
    if (!(world->is_ghost && is_player(world, actor)))
        scratch_note_actor(world->scratch, actor, species_of(world, actor), is_present);
}

void world_place(World *world, Actor *actor, Cell cell)
{
    actor->at = cell;
    note_presence(world, actor, true);
}

void world_lift(World *world, const Actor *actor)
{
    note_presence(world, actor, false);
}
