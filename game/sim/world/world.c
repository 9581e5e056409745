#include "game/sim/world/world.h"

#include "game/sim/world/body.h"
#include "game/sim/world/placing.h"
#include "game/sim/world/prefetch.h"
#include "game/sim/world/tables.h"

const char *const outcome_names[] = {"playing", "won", "died", NULL};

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
    copy->cache = NULL;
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
    for (int i = 0; i < world->pack_keys.count; i++)
        copy->pack_keys.items[i].table = table_copy(&world->pack_keys.items[i].table);
    copy->tables.items = bt_allocate(world->tables.count, sizeof(Tables));
    copy->tables.capacity = world->tables.count;
    for (int slot = 0; slot < world->tables.count; slot++)
        copy->tables.items[slot] = tables_copy(world->tables.items[slot]);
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
    for (int i = 0; i < world->pack_keys.count; i++)
        table_release(&world->pack_keys.items[i].table);
    free(world->pack_keys.items);
    for (int slot = 0; slot < world->tables.count; slot++)
        tables_release(&world->tables.items[slot]);
    free(world->tables.items);
    cache_destroy(world->cache);
    free(world);
}

static void add_table_size(Table *table, BT_UNUSED const Actor *owner, void *size)
{
    *(size_t *)size += sizeof *table + (size_t)table->count * (sizeof(BtValue) + sizeof(BtBelief));
}

size_t world_size(const World *world)
{
    size_t size = sizeof *world + (size_t)world->pack_keys.count * sizeof(PackKey) +
                  (size_t)world->actors.count * (sizeof(Actor) + world->cast->mind_size);
    for (int i = 0; i < world->levels.count; i++) {
        const Level *level = &world->levels.items[i];
        size += sizeof *level + (size_t)level_size(level) * (1 + sizeof(Tile));
    }
    world_visit_tables(world, add_table_size, &size);
    return size;
}

static int by_number(const void *raw_a, const void *raw_b)
{
    const QueuedActor *a = raw_a;
    const QueuedActor *b = raw_b;
    return a->number != b->number ? (a->number > b->number) - (a->number < b->number)
                                  : a->slot - b->slot;
}

void world_index(World *world)
{
    cache_destroy(world->cache);
    WorldCache *cache = world->cache = cache_create(world_level(world));
    for (int slot = 0; slot < world->actors.count; slot++) {
        const Actor *actor = &world->actors.items[slot];
        refresh_effective_stats(world, actor);
        if (actor->body == BODY_DEAD)
            free_slots_add(&cache->free_slots, slot);
        else
            *BT_PUSH(cache->turn_order) = (QueuedActor){actor->number, slot};
    }
    if (cache->turn_order.count > 0)
        qsort(cache->turn_order.items, (size_t)cache->turn_order.count, sizeof(QueuedActor),
              by_number);
    EACH_ACTOR (actor, world)
        world_place(world, actor, actor->at);
}

Actor *world_queued_actor(const World *world, int position)
{
    const QueuedActor queued = world->cache->turn_order.items[position];
    Actor *actor = &world->actors.items[queued.slot];
    return actor->number == queued.number && actor->body != BODY_DEAD ? actor : NULL;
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
    const Actor *player = world_player(world);
    const BtValue attacker = player ? player->percepts[PERCEPT_ATTACKER].value : bt_unset();
    return attacker.kind == BT_ENTITY ? world_actor(world, attacker.entity.id) : NULL;
}

Actor *world_next_actor(const World *world, const Actor *previous)
{
    for (int slot = previous ? actor_slot(previous->id) + 1 : 0; slot < world->actors.count;
         slot++) {
        Actor *actor = &world->actors.items[slot];
        prefetch_for_scan(world, slot);
        if (actor->body != BODY_DEAD && actor->level == world->level)
            return actor;
    }
    return NULL;
}

Actor *world_next_object(const World *world, Cell cell, const Actor *previous)
{
    const WorldCache *cache = world->cache;
    if (!grid_contains(&cache->grid, cell) || (!previous && !bitmap_has(&cache->objects, cell)))
        return NULL;
    const int32_t link = previous ? cache->slots.items[actor_slot(previous->id)].next_object
                                  : cache->first_objects[grid_index(&cache->grid, cell)];
    return link > 0 ? &world->actors.items[link - 1] : NULL;
}

const char *actor_name(const World *world, const Actor *actor)
{
    return actor->name ? bt_registry_text_of(world->cast->registry, actor->name)
                       : species_of(world, actor)->name;
}

static bool has_namesake(const World *world, const Actor *actor)
{
    for (int slot = 0; slot < world->actors.count && !is_player(world, actor); slot++) {
        const Actor *other = &world->actors.items[slot];
        if (other != actor && other->name == actor->name &&
            (actor->name || other->species == actor->species))
            return true;
    }
    return false;
}

void add_actor_label(BtText *out, const World *world, const Actor *actor)
{
    bt_text_add(out, actor_name(world, actor));
    if (has_namesake(world, actor))
        bt_text_format(out, " #%d", actor->number);
}

BtTrace *world_trace_for(const World *world, const Actor *actor)
{
    const Watcher *watcher = world->watcher;
    return watcher && watcher->trace_for ? watcher->trace_for(watcher->context, world, actor)
                                         : NULL;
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
    if (!world->watcher || !world->watcher->event)
        return;
    event.cause = world->cache->chain.cause;
    world->watcher->event(world->watcher->context, world, &event);
}
