#include "game/sim/world/placing.h"

#include "ai/base/random.h"
#include "game/sim/world/body.h"
#include "game/sim/world/entities.h"
#include "game/sim/world/formula.h"
#include "game/sim/world/items.h"
#include "game/sim/world/tables.h"

static void make_room(World *world, int spawns)
{
    if (world->actors.count + spawns <= world->actors.capacity)
        return;
    world->actors.capacity = world->actors.count + spawns + world->actors.count / 4 + 15;
    world->actors.items = bt_resize(world->actors.items, world->actors.capacity, sizeof(Actor));
    world->minds = bt_resize(world->minds, world->actors.capacity, world->cast->mind_size);
}

void world_reserve(World *world)
{
    make_room(world, bt_clamp(world->cast->most_spawns, 1, MAX_ACTORS + 1 - world->actors.count));
}

/* A dead player keeps its slot, so that the ending can describe it. */
static bool is_free(const World *world, const Actor *actor)
{
    return actor->body == BODY_DEAD && !is_player(world, actor) &&
           !cache_slot(world->cache, actor_slot(actor->id))->is_held;
}

int world_next_slot(const World *world)
{
    FreeSlots *heap = &world->cache->free_slots;
    while (heap->count > 0 && !is_free(world, &world->actors.items[heap->items[0]]))
        free_slots_drop_lowest(heap); // a slot that triggers still need is re-added by end_chain
    return heap->count > 0 ? heap->items[0] : world->actors.count;
}

bool world_has_room_in_place(const World *world)
{
    return world_next_slot(world) < bt_min(MAX_ACTORS, world->actors.capacity);
}

/* The id for a new actor, or 0 if the world is full. */
static ActorId claim_slot(World *world)
{
    const int slot = world_next_slot(world);
    if (slot == MAX_ACTORS)
        return 0;
    uint32_t generation = 0;
    if (slot < world->actors.count) {
        generation = world->actors.items[slot].id >> ACTOR_SLOT_BITS;
    } else {
        make_room(world, 1);
        world->actors.count++;
    }
    return (generation % (ACTOR_GENERATIONS - 1) + 1) << ACTOR_SLOT_BITS | (uint32_t)slot;
}

Actor *world_spawn(World *world, int species, Cell cell, BtSymbol pack)
{
    assert(species >= 0 && species < world->cast->count);
    const ActorId id = claim_slot(world);
    if (!id) {
        world_note_limit(world, LIMIT_ACTORS);
        return NULL;
    }
    const Species *kind = world->cast->species[species];
    Actor *actor = &world->actors.items[actor_slot(id)];
    *actor = (Actor){
        .id = id,
        .number = world->spawned++,
        .species = species,
        .level = world->level,
        .home = cell,
        .facing = DIRECTION_SOUTH,
        .hp = kind->body.hp,
        .max_hp = kind->body.hp,
        .body = kind->body.asleep ? BODY_ASLEEP : BODY_READY,
        .pack = pack ? pack : bt_symbol(kind->faction),
    };
    stock_as_new(world, actor);
    if (species == PLAYER_SPECIES)
        world->player = id;
    world_place(world, actor, cell);
    *BT_PUSH(world->cache->turn_order) = (QueuedActor){actor->number, actor_slot(id)};

    // Each actor's random numbers depend only on the world's seed and its own spawn number.
    const BtAgent agent = AGENT_OF(world, actor, NULL);
    if (agent.tree)
        bt_mind_reset(&agent, bt_hash(world->seed, (uint64_t)actor->number));
    if (own_tables(world, actor).items) // left over from the slot's previous actor
        tables_release(&world->tables.items[actor_slot(id)]);
    tables_match_tree(world, actor);
    pack_join(world, actor);
    set_lasting_statuses(world, actor, (Words){0}, kind->body.statuses);
    refresh_light(world, actor);
    return actor;
}

void world_remove(World *world, Actor *actor)
{
    assert(actor->body != BODY_DEAD && actor->level == world->level);
    world_lift(world, actor);
    actor->body = BODY_DEAD;
    free_slots_add(&world->cache->free_slots, actor_slot(actor->id));
}
